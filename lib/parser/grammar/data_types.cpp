// Data types, and those among them that have others inside.

#include "base/stack_guard.h"
#include "parser/grammar/expressions.h"

namespace aragonite {
namespace {

// The `<` after the keyword at the cursor. Spark's grammar does without, and refuses that later.
bool OpenAngles(Parser& p, std::string_view error_class, std::string_view need) {
  const Mark word = &p.Advance();
  if (p.Accept(Tok::kLessSign)) return true;
  if (!p.Has(Feature::kAnyTypeTakesParameters)) p.Expect(Tok::kLessSign);
  p.Refuse(error_class, word->span, Describe(word->kind), " needs ", need);
  return false;
}

// [NULL | NOT NULL]. Returns whether it is the latter.
bool AcceptNotNull(Parser& p) {
  return p.Has(Feature::kNullableTypes) && !p.Accept(Tok::kNull) && p.Accept(Tok::kNot, Tok::kNull);
}

// ARRAY<element>, MULTISET<element>
template <typename T>
const SqlNode* ParseCollectionType(Parser& p) {
  const Mark start = p.mark();
  if (!OpenAngles(p, "INCOMPLETE_TYPE_DEFINITION.ARRAY",
                  "the type of its elements, as in ARRAY<INT>")) {
    return p.Make<SqlSimpleType>(start, {});
  }
  const SqlNode* element = ParseNullableType(p);
  p.Expect(Tok::kGreaterSign);
  return p.Make<T>(start, {.element = element});
}

// MAP<key, value>
const SqlNode* ParseMapType(Parser& p) {
  const Mark start = p.mark();
  if (!OpenAngles(p, "INCOMPLETE_TYPE_DEFINITION.MAP",
                  "the types of its keys and values, as in MAP<STRING, INT>")) {
    return p.Make<SqlSimpleType>(start, {});
  }
  const SqlNode* key = ParseNullableType(p);
  p.Expect(Tok::kComma);
  const SqlNode* value = ParseNullableType(p);
  p.Expect(Tok::kGreaterSign);
  return p.Make<SqlMapType>(start, {.key = key, .value = value});
}

// name [:] type [NOT NULL] [COMMENT comment]
const SqlStructField* ParseStructField(Parser& p) {
  const Mark start = p.mark();
  // A dialect without STRUCT has refused it already, and that is the fault to report.
  const bool is_loose = p.Has(Feature::kLooseStructFields) || !p.Has(Feature::kStructTypes);
  SqlStructField::Fields field = {.name = ParseName(p)};
  if (!p.Accept(Tok::kColon) && !is_loose) p.Expect(Tok::kColon);
  field.type = ParseDataType(p);
  field.not_null = is_loose && p.Accept(Tok::kNot, Tok::kNull);
  if (p.Accept(Tok::kComment)) field.comment = ParseString(p);
  return p.Make<SqlStructField>(start, field);
}

// STRUCT<[fields]>
const SqlNode* ParseStructType(Parser& p) {
  const Mark start = p.mark();
  const bool may_be_empty = p.Has(Feature::kLooseStructFields);
  const SqlList* fields = nullptr;
  if (may_be_empty && p.Peek(1) == Tok::kNotEqualSign) {
    p.Expect(Tok::kStruct, Tok::kNotEqualSign);
  } else if (OpenAngles(p, "INCOMPLETE_TYPE_DEFINITION.STRUCT",
                        "its fields, as in STRUCT<a: INT>")) {
    if (!may_be_empty || !p.At(Tok::kGreaterSign)) fields = p.CommaList(ParseStructField);
    p.Expect(Tok::kGreaterSign);
  }
  return p.Make<SqlStructType>(start, {.fields = fields});
}

// name type [NULL | NOT NULL] ['comment']
const SqlStructField* ParseRowField(Parser& p) {
  const Mark start = p.mark();
  SqlStructField::Fields field = {
      .name = ParseName(p), .type = ParseDataType(p), .not_null = AcceptNotNull(p)};
  if (p.At(Tok::kStringLiteral)) field.comment = ParseString(p);
  return p.Make<SqlStructField>(start, field);
}

// ROW<[fields]>, ROW([fields])
const SqlNode* ParseRowType(Parser& p) {
  const Mark start = &p.Advance();
  if (p.At(Tok::kNotEqualSign)) {
    p.Advance();
    return p.Make<SqlStructType>(start, {});
  }
  const Tok closer = p.Accept(Tok::kLeftParen) ? Tok::kRightParen : Tok::kGreaterSign;
  if (closer == Tok::kGreaterSign) p.Expect(Tok::kLessSign);
  const SqlList* fields = p.At(closer) ? nullptr : p.CommaList(ParseRowField);
  p.Expect(closer);
  return p.Make<SqlStructType>(start, {.fields = fields});
}

// STRUCTURED<'class' [, fields]>
const SqlNode* ParseStructuredType(Parser& p) {
  const Mark start = &p.Advance();
  p.Expect(Tok::kLessSign);
  SqlStructuredType::Fields type = {.class_name = ParseString(p)};
  if (p.Accept(Tok::kComma)) type.fields = p.CommaList(ParseRowField);
  p.Expect(Tok::kGreaterSign);
  return p.Make<SqlStructuredType>(start, type);
}

// RAW('class', 'snapshot')
const SqlNode* ParseRawType(Parser& p) {
  const Mark start = &p.Advance();
  p.Expect(Tok::kLeftParen);
  SqlRawType::Fields type = {.class_name = ParseString(p)};
  p.Expect(Tok::kComma);
  type.snapshot = ParseString(p);
  p.Expect(Tok::kRightParen);
  return p.Make<SqlRawType>(start, type);
}

// UNIONTYPE<alternatives>
const SqlNode* ParseUnionType(Parser& p) {
  const Mark start = &p.Advance();
  p.Expect(Tok::kLessSign);
  const SqlList* alternatives = p.CommaList(ParseDataType);
  p.Expect(Tok::kGreaterSign);
  return p.Make<SqlUnionType>(start, {.alternatives = alternatives});
}

// {GEOMETRY | GEOGRAPHY}({srid | ANY})
const SqlNode* ParseSpatialType(Parser& p) {
  const Mark start = &p.Advance();
  p.Advance();
  const SqlLiteral* srid = p.Accept(Tok::kAny) ? nullptr : ParseInteger(p);
  p.Expect(Tok::kRightParen);
  return p.Make<SqlSpatialType>(start,
                                {.is_geography = start->kind == Tok::kGeography, .srid = srid});
}

// INTERVAL [units]
const SqlNode* ParseIntervalType(Parser& p) {
  const Mark start = &p.Advance();
  p.Require(Feature::kIntervalTypes, start);
  if (const SqlNode* type = AcceptIntervalUnits(p, start)) return type;
  if (!p.Has(Feature::kIntervalText)) return p.Fail("a unit of time");
  return p.Make<SqlSimpleType>(start, {.word = TypeWord::kInterval});
}

// A type without the suffixes that make a collection of it.
const SqlNode* ParseElementType(Parser& p) {
  // Where the dialect lacks the type, its word is a name, and `<` shows what was meant.
  const auto if_has = [&p](Feature feature, Parser::Rule rule) {
    if (p.Peek(1) == Tok::kLessSign) p.Require(feature, p.mark() + 1);
    return p.Has(feature) || p.Peek(1) == Tok::kLessSign ? rule(p) : ParseSimpleType(p);
  };
  switch (p.Peek()) {
    case Tok::kArray:
      return ParseCollectionType<SqlArrayType>(p);
    case Tok::kMap:
      return ParseMapType(p);
    case Tok::kInterval:
      return ParseIntervalType(p);
    case Tok::kStruct:
      return if_has(Feature::kStructTypes, ParseStructType);
    case Tok::kUniontype:
      return if_has(Feature::kUnionTypes, ParseUnionType);
    case Tok::kRow:
      return if_has(Feature::kStandardTypes, ParseRowType);
    case Tok::kMultiset:
      return if_has(Feature::kMultisets, ParseCollectionType<SqlMultisetType>);
    case Tok::kStructured:
      return if_has(Feature::kJavaTypes, ParseStructuredType);
    case Tok::kRaw:
      return if_has(Feature::kJavaTypes, ParseRawType);
    case Tok::kGeometry:
    case Tok::kGeography:
      if (p.Peek(1) == Tok::kLeftParen) return if_has(Feature::kSpatialTypes, ParseSpatialType);
      [[fallthrough]];
    default:
      return ParseSimpleType(p);
  }
}

// [[size]]. PostgreSQL takes a size, and ignores it.
bool AcceptArrayBounds(Parser& p) {
  if (!p.At(Tok::kLeftBracket) || !p.Has(Feature::kPostgresTypeNames)) return false;
  p.Advance();
  p.Accept(Tok::kIntegerNumber);
  p.Expect(Tok::kRightBracket);
  return true;
}

// [NULL | NOT NULL] {ARRAY | MULTISET}, or [], after `element`.
const SqlNode* AcceptCollectionOf(Parser& p, Mark start, const SqlNode* element) {
  const Tok after_null = p.Peek(p.At(Tok::kNot) ? 2 : 1);
  if (p.AtAny({Tok::kNot, Tok::kNull}) &&
      (after_null == Tok::kArray || after_null == Tok::kMultiset) && AcceptNotNull(p)) {
    element = p.Make<SqlNotNullType>(start, {.type = element});
  }
  if (p.At(Tok::kMultiset) && p.Has(Feature::kMultisets)) {
    p.Advance();
    return p.Make<SqlMultisetType>(start, {.element = element});
  }
  const bool has_word = p.At(Tok::kArray);
  if (has_word) p.Advance();
  if (!AcceptArrayBounds(p) && !has_word) return nullptr;
  return p.Make<SqlArrayType>(start, {.element = element});
}

}  // namespace

const SqlNode* ParseDataType(Parser& p) {
  const Mark start = p.mark();
  CheckStack(start->span);
  const SqlNode* type = ParseElementType(p);
  if (!p.Has(Feature::kStandardTypes)) return type;
  while (const SqlNode* collection = AcceptCollectionOf(p, start, type)) type = collection;
  return type;
}

const SqlNode* ParseNullableType(Parser& p) {
  const Mark start = p.mark();
  const SqlNode* type = ParseDataType(p);
  return AcceptNotNull(p) ? p.Make<SqlNotNullType>(start, {.type = type}) : type;
}

}  // namespace aragonite
