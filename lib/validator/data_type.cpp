#include "validator/data_type.h"

#include <charconv>

#include "base/counted.h"
#include "base/failure.h"
#include "base/stack_guard.h"

namespace aragonite {
namespace {

int Parameter(const SqlSimpleType& type, size_t index, int absent) {
  if (index >= type.parameters().size()) return absent;
  const std::string_view text = type.parameters()[index]->text();
  int value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc() ||
      value < 0) {
    Fail("UNSUPPORTED_DATATYPE", type.span(), "the parameter ", Quoted(text), " is out of range");
  }
  return value;
}

DataType ResolveDecimal(const SqlSimpleType& type) {
  const int precision = Parameter(type, 0, 10);
  const int scale = Parameter(type, 1, 0);
  if (precision > DataType::kMaxDecimalPrecision) {
    Fail("DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION", type.span(), "a decimal has at most ",
         DataType::kMaxDecimalPrecision, " digits, not ", precision);
  }
  if (precision == 0 || scale > precision) {
    Fail("UNSUPPORTED_DATATYPE", type.span(),
         "a decimal needs a digit, and a scale no greater than its precision");
  }
  return DataType::Decimal(precision, scale);
}

DataType ResolveBoundedString(const SqlSimpleType& type) {
  if (type.parameters().empty())
    Fail("DATATYPE_MISSING_SIZE", type.span(), Spelling(type.word()), " needs a length");
  const auto length = static_cast<uint32_t>(Parameter(type, 0, 0));
  return type.word() == TypeWord::kChar ? DataType::Char(length) : DataType::Varchar(length);
}

DataType ResolvePlainWord(const Validator& cx, const SqlSimpleType& type) {
  switch (type.word()) {
    case TypeWord::kVoid:
      return TypeKind::kNull;
    case TypeWord::kBoolean:
      return TypeKind::kBoolean;
    case TypeWord::kTinyInt:
      return TypeKind::kTinyInt;
    case TypeWord::kSmallInt:
      return TypeKind::kSmallInt;
    case TypeWord::kInt:
      return TypeKind::kInt;
    case TypeWord::kBigInt:
      return TypeKind::kBigInt;
    case TypeWord::kFloat:
      return TypeKind::kFloat;
    case TypeWord::kDouble:
      return TypeKind::kDouble;
    case TypeWord::kString:
      return TypeKind::kString;
    case TypeWord::kBinary:
      return TypeKind::kBinary;
    case TypeWord::kDate:
      return TypeKind::kDate;
    case TypeWord::kTime:
      return TypeKind::kTime;
    case TypeWord::kTimestamp:
      return cx.dialect.Has(Feature::kTimestampIsLocal) ? TypeKind::kTimestamp
                                                        : TypeKind::kTimestampNtz;
    case TypeWord::kTimestampLtz:
      return TypeKind::kTimestamp;
    case TypeWord::kTimestampNtz:
      return TypeKind::kTimestampNtz;
    case TypeWord::kInterval:
      return TypeKind::kCalendarInterval;
    case TypeWord::kVariant:
      return TypeKind::kVariant;
    default:
      Fail("UNSUPPORTED_DATATYPE", type.span(), "there is no type ",
           Quoted(type.name() != nullptr ? type.name()->name() : Spelling(type.word())));
  }
}

DataType ResolveSimpleType(const Validator& cx, const SqlSimpleType& type) {
  if (type.word() > TypeWord::kVariant) FailNotImplemented(type.span(), Spelling(type.word()));
  const bool is_bounded = type.word() == TypeWord::kChar || type.word() == TypeWord::kVarchar;
  const size_t most_parameters =
      type.word() == TypeWord::kDecimal ? 2 : static_cast<size_t>(is_bounded);
  if (type.parameters().size() > most_parameters && type.word() != TypeWord::kUnknown) {
    Fail("UNSUPPORTED_DATATYPE", type.span(), Spelling(type.word()), " takes ",
         most_parameters == 0 ? "no parameters"
                              : Concat("at most ", Counted(most_parameters, "parameter")));
  }
  if (type.word() == TypeWord::kDecimal) return ResolveDecimal(type);
  return is_bounded ? ResolveBoundedString(type) : ResolvePlainWord(cx, type);
}

DataType ResolveIntervalType(const SqlIntervalType& type) {
  if (!type.precision().empty() || type.to_precision() != nullptr) {
    FailNotImplemented(type.span(), "an interval with a precision");
  }
  const IntervalField start = IntervalFieldOf(type.unit(), type.span());
  if (type.to_unit() == TimeUnit::kNone) return DataType::Interval(start, start);
  const IntervalField end = IntervalFieldOf(type.to_unit(), type.span());
  if (end <= start || (start <= IntervalField::kMonth) != (end <= IntervalField::kMonth)) {
    Fail("UNSUPPORTED_DATATYPE", type.span(), "there is no interval from ", Spelling(type.unit()),
         " to ", Spelling(type.to_unit()));
  }
  return DataType::Interval(start, end);
}

DataType ResolveStructType(Validator& cx, const SqlStructType& type) {
  ArenaVector<Field> fields(cx.arena, type.fields().size());
  for (const SqlStructField* field : type.fields()) {
    fields.push_back({Name(field->name().name()), ResolveType(cx, field->type()),
                      !field->not_null(),
                      field->comment() != nullptr ? field->comment()->text() : ""});
  }
  return DataType::Struct(cx.arena, fields.span());
}

}  // namespace

IntervalField IntervalFieldOf(TimeUnit unit, SourceSpan span) {
  switch (unit) {
    case TimeUnit::kYear:
      return IntervalField::kYear;
    case TimeUnit::kMonth:
      return IntervalField::kMonth;
    case TimeUnit::kDay:
      return IntervalField::kDay;
    case TimeUnit::kHour:
      return IntervalField::kHour;
    case TimeUnit::kMinute:
      return IntervalField::kMinute;
    case TimeUnit::kSecond:
      return IntervalField::kSecond;
    default:
      Fail("UNSUPPORTED_DATATYPE", span, Spelling(unit), " is no field of an interval type");
  }
}

DataType ResolveType(Validator& cx, const SqlNode& type) {
  CheckStack(type.span());
  switch (type.kind()) {
    case SqlKind::kSimpleType:
      return ResolveSimpleType(cx, type.As<SqlSimpleType>());
    case SqlKind::kIntervalType:
      return ResolveIntervalType(type.As<SqlIntervalType>());
    case SqlKind::kArrayType:
      return DataType::Array(cx.arena, ResolveType(cx, type.As<SqlArrayType>().element()));
    case SqlKind::kMapType: {
      const DataType key = ResolveType(cx, type.As<SqlMapType>().key());
      return DataType::Map(cx.arena, key, ResolveType(cx, type.As<SqlMapType>().value()));
    }
    case SqlKind::kStructType:
      return ResolveStructType(cx, type.As<SqlStructType>());
    default:
      FailNotImplemented(type.span(), Concat("validating ", KindName(type.kind())));
  }
}

}  // namespace aragonite
