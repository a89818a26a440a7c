// Data types. Whether a name or a parameter makes sense is the validator's business.

#include "base/stack_guard.h"
#include "parser/grammar.h"

namespace aragonite {
namespace {

// ARRAY<element>
const SqlNode* ParseArrayType(Parser& p) {
  const Mark start = &p.Advance();
  if (!p.Accept(Tok::kLessSign)) {
    p.Refuse("INCOMPLETE_TYPE_DEFINITION.ARRAY", start->span,
             "ARRAY needs the type of its elements, as in ARRAY<INT>");
    return p.Make<SqlSimpleType>(start, {});
  }
  const SqlNode* element = ParseDataType(p);
  p.Expect(Tok::kGreaterSign);
  return p.Make<SqlArrayType>(start, {.element = element});
}

// MAP<key, value>
const SqlNode* ParseMapType(Parser& p) {
  const Mark start = &p.Advance();
  if (!p.Accept(Tok::kLessSign)) {
    p.Refuse("INCOMPLETE_TYPE_DEFINITION.MAP", start->span,
             "MAP needs the types of its keys and values, as in MAP<STRING, INT>");
    return p.Make<SqlSimpleType>(start, {});
  }
  const SqlNode* key = ParseDataType(p);
  p.Expect(Tok::kComma);
  const SqlNode* value = ParseDataType(p);
  p.Expect(Tok::kGreaterSign);
  return p.Make<SqlMapType>(start, {.key = key, .value = value});
}

// name [:] type [NOT NULL] [COMMENT comment]
const SqlStructField* ParseStructField(Parser& p) {
  const Mark start = p.mark();
  SqlStructField::Fields field = {.name = ParseName(p)};
  p.Accept(Tok::kColon);
  field.type = ParseDataType(p);
  field.not_null = p.Accept(Tok::kNot, Tok::kNull);
  if (p.Accept(Tok::kComment)) field.comment = ParseString(p);
  return p.Make<SqlStructField>(start, field);
}

// STRUCT<[fields]>
const SqlNode* ParseStructType(Parser& p) {
  const Mark start = &p.Advance();
  const SqlList* fields = nullptr;
  if (p.Accept(Tok::kLessSign)) {
    if (!p.At(Tok::kGreaterSign)) fields = p.CommaList(ParseStructField);
    p.Expect(Tok::kGreaterSign);
  } else if (!p.Accept(Tok::kNotEqualSign)) {
    p.Refuse("INCOMPLETE_TYPE_DEFINITION.STRUCT", start->span,
             "STRUCT needs its fields, as in STRUCT<a: INT>");
  }
  return p.Make<SqlStructType>(start, {.fields = fields});
}

// INTERVAL [unit [TO unit]]
const SqlNode* ParseIntervalType(Parser& p) {
  const Mark start = &p.Advance();
  const bool of_months = p.AtAny({Tok::kYear, Tok::kMonth});
  if (!of_months && !p.AtAny({Tok::kDay, Tok::kHour, Tok::kMinute, Tok::kSecond})) {
    return p.Make<SqlSimpleType>(start, {.word = TypeWord::kInterval});
  }
  SqlIntervalType::Fields type = {.unit = TimeUnitOf(p.Advance().kind)};
  if (p.Accept(Tok::kTo)) {
    if (of_months ? !p.At(Tok::kMonth) : !p.AtAny({Tok::kHour, Tok::kMinute, Tok::kSecond})) {
      p.Fail(of_months ? "MONTH" : "HOUR, MINUTE or SECOND");
    }
    type.to_unit = TimeUnitOf(p.Advance().kind);
  }
  return p.Make<SqlIntervalType>(start, type);
}

// word [(parameters)] [WITHOUT TIME ZONE]
const SqlNode* ParseSimpleType(Parser& p) {
  const Mark start = p.mark();
  if (p.AtAny({Tok::kGeography, Tok::kGeometry})) return p.NotImplemented("a geospatial type");
  SqlSimpleType::Fields type = {.word = TypeWordOf(p.Peek())};
  if (type.word != TypeWord::kUnknown) {
    p.Advance();
  } else if (p.IsName(p.Peek())) {
    type.name = TakeWordAsName(p);
  } else {
    return p.Fail("a data type");
  }
  if (p.At(Tok::kLeftParen)) type.parameters = p.ParenthesizedList(ParseInteger);
  const bool has_time = type.word == TypeWord::kTime || type.word == TypeWord::kTimestamp;
  if (has_time && p.Accept(Tok::kWithout, Tok::kTime)) {
    p.Expect(Tok::kZone);
    if (type.word == TypeWord::kTimestamp) type.word = TypeWord::kTimestampNtz;
  }
  if (p.At(Tok::kCollate) && p.IsName(p.Peek(1))) return p.NotImplemented("COLLATE");
  return p.Make<SqlSimpleType>(start, type);
}

}  // namespace

const SqlNode* ParseDataType(Parser& p) {
  CheckStack(p.mark()->span);
  switch (p.Peek()) {
    case Tok::kArray:
      return ParseArrayType(p);
    case Tok::kMap:
      return ParseMapType(p);
    case Tok::kStruct:
      return ParseStructType(p);
    case Tok::kInterval:
      return ParseIntervalType(p);
    default:
      return ParseSimpleType(p);
  }
}

TypeWord TypeWordOf(Tok kind) {
  struct Row {
    Tok kind;
    TypeWord word;
  };
  static constexpr Row kRows[] = {
      {Tok::kInt, TypeWord::kInt},
      {Tok::kInteger, TypeWord::kInt},
      {Tok::kString, TypeWord::kString},
      {Tok::kDate, TypeWord::kDate},
      {Tok::kDecimal, TypeWord::kDecimal},
      {Tok::kDec, TypeWord::kDecimal},
      {Tok::kNumeric, TypeWord::kDecimal},
      {Tok::kBigint, TypeWord::kBigInt},
      {Tok::kLong, TypeWord::kBigInt},
      {Tok::kSmallint, TypeWord::kSmallInt},
      {Tok::kShort, TypeWord::kSmallInt},
      {Tok::kTinyint, TypeWord::kTinyInt},
      {Tok::kByte, TypeWord::kTinyInt},
      {Tok::kDouble, TypeWord::kDouble},
      {Tok::kFloat, TypeWord::kFloat},
      {Tok::kReal, TypeWord::kFloat},
      {Tok::kBoolean, TypeWord::kBoolean},
      {Tok::kChar, TypeWord::kChar},
      {Tok::kCharacter, TypeWord::kChar},
      {Tok::kVarchar, TypeWord::kVarchar},
      {Tok::kBinary, TypeWord::kBinary},
      {Tok::kTime, TypeWord::kTime},
      {Tok::kTimestamp, TypeWord::kTimestamp},
      {Tok::kTimestampLtz, TypeWord::kTimestampLtz},
      {Tok::kTimestampNtz, TypeWord::kTimestampNtz},
      {Tok::kInterval, TypeWord::kInterval},
      {Tok::kVariant, TypeWord::kVariant},
      {Tok::kVoid, TypeWord::kVoid},
  };
  for (const Row& row : kRows) {
    if (row.kind == kind) return row.word;
  }
  return TypeWord::kUnknown;
}

}  // namespace aragonite
