#include "types/literal.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "base/failure.h"
#include "types/datetime.h"
#include "types/decimal.h"
#include "types/floating.h"
#include "types/integer.h"
#include "types/interval.h"
#include "types/text_cursor.h"

namespace aragonite {
namespace {

using enum TypeKind;

[[noreturn]] void FailInvalidLiteral(std::string_view text, DataType type, SourceSpan span) {
  Fail("INVALID_TYPED_LITERAL", span, Quoted(text), " is not a valid ",
       FormatType(type, TypeSpelling::kSql));
}

[[noreturn]] void FailOutOfRange(std::string_view text, DataType type, SourceSpan span) {
  Fail("INVALID_NUMERIC_LITERAL_RANGE", span, Quoted(text), " is out of the range of ",
       FormatType(type, TypeSpelling::kSql));
}

// Removes a suffix that names a type from `text`; kNull if there is none.
TypeKind TakeTypeSuffix(std::string_view& text) {
  if (text.empty() || !IsAsciiLetter(text.back())) return kNull;
  constexpr std::pair<std::string_view, TypeKind> kSuffixes[] = {{"bd", kDecimal}, {"d", kDouble},
                                                                 {"f", kFloat},    {"l", kBigInt},
                                                                 {"s", kSmallInt}, {"y", kTinyInt}};
  for (const auto& [suffix, kind] : kSuffixes) {
    if (text.size() > suffix.size() &&
        EqualsIgnoringCase(text.substr(text.size() - suffix.size()), suffix)) {
      text.remove_suffix(suffix.size());
      return kind;
    }
  }
  return kNull;
}

// A number that only rounds down to the greatest value of its type is out of range too.
bool ExceedsRange(const DecimalText& number, double rounded, TypeKind kind) {
  const double greatest = kind == kFloat ? FLT_MAX : DBL_MAX;
  if (std::abs(rounded) != greatest) return !std::isfinite(rounded);
  std::string digits = Concat(number.whole, number.fraction);
  digits.erase(digits.find_last_not_of('0') + 1).erase(0, digits.find_first_not_of('0'));
  return digits > (kind == kFloat ? "34028234663852886" : "17976931348623157");
}

TypedValue FloatingLiteral(const DecimalText& number, std::string_view text, TypeKind kind,
                           SourceSpan span) {
  const double value =
      kind == kFloat ? ParseFloat(text).value_or(NAN) : ParseDouble(text).value_or(NAN);
  if (ExceedsRange(number, value, kind)) FailOutOfRange(text, kind, span);
  return {kind, Value::Double(value)};
}

TypedValue DecimalLiteral(const DecimalText& number, std::string_view text, SourceSpan span) {
  const int64_t scale = std::max<int64_t>(number.scale(), 0);
  const int64_t precision = std::max(number.precision() + scale - number.scale(), scale);
  if (precision > DataType::kMaxDecimalPrecision) {
    Fail("DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION", span, Quoted(text), " needs ", precision,
         " digits, but a decimal has at most ", DataType::kMaxDecimalPrecision);
  }
  const DataType type = DataType::Decimal(static_cast<int>(precision), static_cast<int>(scale));
  return {type, Value::Decimal(number.To(type).value_or(0))};
}

std::optional<int> HexDigitValue(char c) {
  if (IsAsciiDigit(c)) return c - '0';
  c = AsciiLower(c);
  return c >= 'a' && c <= 'f' ? std::optional(c - 'a' + 10) : std::nullopt;
}

TypedValue IntervalOfSum(const IntervalSum& sum, bool calendar, SourceSpan span) {
  const CalendarInterval total = sum.total();
  if (calendar) return {kCalendarInterval, Value::Interval(total)};
  const DataType type = DataType::Interval(sum.start(), sum.end());
  if (type.Is(kYearMonthInterval)) {
    if (sum.end() > IntervalField::kMonth) {
      Fail("INVALID_INTERVAL_FORMAT.MIXED_UNITS", span,
           "an interval cannot mix years or months with days or smaller units");
    }
    return {type, Value::Int(total.months)};
  }
  const std::optional<int64_t> microseconds = MakeLocal(total.days, total.microseconds);
  if (!microseconds) {
    Fail("INTERVAL_ARITHMETIC_OVERFLOW.WITHOUT_SUGGESTION", span, "the interval is too long");
  }
  return {type, Value::Int(*microseconds)};
}

[[noreturn]] void FailInterval(IntervalError error, std::string_view text, SourceSpan span) {
  Fail(error.error_class, span, Quoted(text), " is not a valid interval: ", error.reason);
}

}  // namespace

TypedValue ParseNumberLiteral(std::string_view text, bool exponent_is_decimal, SourceSpan span) {
  const TypeKind suffix = TakeTypeSuffix(text);
  TextCursor cursor(text);
  const bool negative = cursor.AcceptSign();
  const std::string_view digits = cursor.Digits();
  if (cursor.at_end() && !digits.empty()) {
    const Int128 value = ValueOfDigits(digits, negative);
    TypeKind kind = suffix;
    if (suffix == kNull) kind = NarrowInteger(value, kInt) ? kInt : kBigInt;
    if (DataType(kind).is_integral()) {
      if (const auto narrow = NarrowInteger(value, kind)) return {kind, Value::Int(*narrow)};
      if (suffix != kNull) FailOutOfRange(text, kind, span);
    }
  }
  const std::optional<DecimalText> number = DecimalText::Parse(text);
  if (!number || DataType(suffix).is_integral()) {
    Fail("INVALID_TYPED_LITERAL", span, Quoted(text), " is not a valid number");
  }
  if (DataType(suffix).is_floating()) return FloatingLiteral(*number, text, suffix, span);
  const bool has_exponent = text.find_first_of("eE") != std::string_view::npos;
  if (suffix == kNull && has_exponent && !exponent_is_decimal) {
    return FloatingLiteral(*number, text, kDouble, span);
  }
  return DecimalLiteral(*number, text, span);
}

TypedValue ParseBinaryLiteral(Arena& arena, std::string_view hex_digits, SourceSpan span) {
  const std::span<char> bytes = arena.NewArray<char>((hex_digits.size() + 1) / 2);
  // An odd number of digits has a zero in front.
  size_t place = hex_digits.size() % 2;
  for (const char c : hex_digits) {
    const std::optional<int> digit = HexDigitValue(c);
    if (!digit) FailInvalidLiteral(hex_digits, kBinary, span);
    char& byte = bytes[place++ / 2];
    byte = static_cast<char>(byte << 4 | *digit);
  }
  return {kBinary, Value::Bytes({bytes.data(), bytes.size()})};
}

std::optional<Value> ParseSpecialDateTime(TypeKind kind, std::string_view text, TimeZone zone) {
  TextCursor cursor(TrimBlanks(text));
  if (kind == kTime || cursor.at_end() || !IsAsciiLetter(cursor.rest()[0])) return std::nullopt;
  const std::string word = AsciiLower(cursor.Word());
  // A zone may follow, and has no effect.
  if (!cursor.at_end() && (word == "now" || !TimeZone::Find(TrimBlanks(cursor.rest())))) {
    return std::nullopt;
  }
  if (word == "epoch") return Value::Int(0);
  const int64_t now = CurrentInstant();
  int64_t local = zone.ToLocal(now);
  if (word == "now") {
    if (kind == kTimestamp) return Value::Int(now);
  } else {
    local -= TimeOfLocal(local);
    if (word == "yesterday") {
      local -= kMicrosPerDay;
    } else if (word == "tomorrow") {
      local += kMicrosPerDay;
    } else if (word != "today") {
      return std::nullopt;
    }
  }
  if (kind == kDate) return Value::Int(DateOfLocal(local));
  return Value::Int(kind == kTimestamp ? zone.ToInstant(local) : local);
}

TypedValue ParseDateTimeLiteral(TypeKind kind, std::string_view text, TimeZone zone,
                                bool zone_makes_instant, SourceSpan span) {
  if (const std::optional<Value> special = ParseSpecialDateTime(kind, text, zone)) {
    return {kind, *special};
  }
  if (kind == kTimestampNtz && zone_makes_instant) {
    const std::optional<ParsedTimestamp> parts = ParseTimestampParts(text);
    if (parts && parts->zone) kind = kTimestamp;
  }
  std::optional<int64_t> value;
  if (kind == kDate) {
    value = ParseDate(text);
  } else if (kind == kTime) {
    value = ParseTime(text);
  } else {
    value = kind == kTimestamp ? ParseTimestamp(text, zone) : ParseLocalTimestamp(text);
  }
  if (!value) FailInvalidLiteral(text, kind, span);
  return {kind, Value::Int(*value)};
}

TypedValue ParseIntervalAmounts(std::span<const IntervalAmount> amounts, bool calendar,
                                SourceSpan span) {
  IntervalSum sum;
  for (const auto& [amount, unit, negative] : amounts) {
    if (const std::optional<IntervalError> error = sum.Add(amount, unit, negative)) {
      FailInterval(*error, Concat(amount, ' ', unit), span);
    }
  }
  return IntervalOfSum(sum, calendar, span);
}

TypedValue ParseIntervalText(std::string_view text, bool calendar, SourceSpan span) {
  IntervalSum sum;
  if (const std::optional<IntervalError> error = sum.AddText(text)) {
    FailInterval({"INVALID_TYPED_LITERAL", error->reason}, text, span);
  }
  return IntervalOfSum(sum, calendar, span);
}

TypedValue ParseIntervalRange(std::string_view text, bool negative, IntervalField start,
                              IntervalField end, bool calendar, SourceSpan span) {
  const DataType type = DataType::Interval(start, end);
  if (start >= end || (type.Is(kYearMonthInterval) && end != IntervalField::kMonth)) {
    Fail("INVALID_INTERVAL_FORMAT.UNSUPPORTED_FROM_TO_EXPRESSION", span, "there is no INTERVAL ",
         AsciiUpper(IntervalFieldName(start)), " TO ", AsciiUpper(IntervalFieldName(end)));
  }
  // The sign goes into the text, since the least interval has no opposite.
  TextCursor cursor(TrimBlanks(text));
  const bool minus = negative != cursor.AcceptSign();
  const auto [amount, error] =
      ParseInterval(negative ? Concat(minus ? '-' : '+', cursor.rest()) : std::string(text), type);
  if (error) FailInterval(*error, text, span);
  if (!calendar) return {type, Value::Int(amount)};
  if (type.Is(kYearMonthInterval)) {
    return {kCalendarInterval, Value::Interval({static_cast<int32_t>(amount), 0, 0})};
  }
  const auto days = static_cast<int32_t>(amount / kMicrosPerDay);
  return {kCalendarInterval, Value::Interval({0, days, amount % kMicrosPerDay})};
}

}  // namespace aragonite
