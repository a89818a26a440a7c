// The operands that start with a keyword: constants, CASE, constructors and the like.

#include "parser/grammar/expressions.h"

namespace aragonite {
namespace {

// condition [, condition]...
const SqlNode* ParseWhenCondition(Parser& p) {
  const Mark start = p.mark();
  const SqlNode* first = ParseExpression(p);
  if (!p.At(Tok::kComma) || !p.Has(Feature::kWhenLists)) return first;
  ListBuilder values(p);
  values.Add(first);
  while (p.Accept(Tok::kComma)) values.Add(ParseExpression(p));
  return p.Make<SqlAlternatives>(start, {.values = values.Finish()});
}

// WHEN condition THEN result
const SqlWhen* ParseWhen(Parser& p) {
  const Mark start = p.mark();
  p.Expect(Tok::kWhen);
  const SqlNode* condition = ParseWhenCondition(p);
  p.Expect(Tok::kThen);
  return p.Make<SqlWhen>(start, {.condition = condition, .result = ParseExpression(p)});
}

// CASE [operand] whens [ELSE otherwise] END
const SqlNode* ParseCase(Parser& p) {
  const Mark start = &p.Advance();
  SqlCase::Fields fields;
  if (!p.At(Tok::kWhen) || !p.ReadsAsKeyword()) fields.operand = ParseExpression(p);
  ListBuilder whens(p);
  do {
    whens.Add(ParseWhen(p));
    p.NoteExpected(Tok::kWhen);
  } while (p.At(Tok::kWhen));
  fields.whens = whens.Finish();
  if (p.Accept(Tok::kElse)) fields.otherwise = ParseExpression(p);
  p.Expect(Tok::kEnd);
  return p.Make<SqlCase>(start, fields);
}

const SqlNode* AcceptConstant(Parser& p, LiteralKind kind) {
  const bool is_name = p.Peek(1) == Tok::kLeftParen || p.Peek(1) == Tok::kStringLiteral;
  if (is_name && p.IsName(p.Peek())) return nullptr;
  return p.builder().Literal(p.Advance().span, kind);
}

// UNKNOWN is the null of type BOOLEAN.
const SqlNode* ParseUnknown(Parser& p) {
  const Mark start = &p.Advance();
  return p.Make<SqlCast>(start,
                         {.operand = p.builder().Literal(start->span, LiteralKind::kNull),
                          .type = p.Make<SqlSimpleType>(start, {.word = TypeWord::kBoolean})});
}

// DEFAULT stands for a whole item of a list, a named argument or an assignment.
const SqlNode* AcceptDefault(Parser& p) {
  const Mark start = p.mark();
  const Tok before = start[-1].kind;
  const bool in_list =
      (before == Tok::kLeftParen || before == Tok::kComma || before == Tok::kFatArrow) &&
      (p.Peek(1) == Tok::kComma || p.Peek(1) == Tok::kRightParen);
  if (p.IsName(Tok::kDefault) || (!in_list && before != Tok::kEqualSign)) return nullptr;
  p.Advance();
  return p.Make<SqlDefaultValue>(start, {});
}

// ROW(values), PERIOD(start, end)
const SqlNode* ParseRow(Parser& p) {
  const Mark start = &p.Advance();
  if (start->kind == Tok::kRow) {
    return p.Make<SqlRow>(start,
                          {.values = p.ParenthesizedList(ParseExpression), .has_keyword = true});
  }
  ListBuilder values(p);
  p.Expect(Tok::kLeftParen);
  values.Add(ParseExpression(p));
  p.Expect(Tok::kComma);
  values.Add(ParseExpression(p));
  p.Expect(Tok::kRightParen);
  return p.Make<SqlRow>(start, {.values = values.Finish()});
}

// word[values], word (query)
const SqlNode* AcceptCollection(Parser& p, CollectionWord word, Feature feature) {
  const Mark start = p.mark();
  if (!p.Has(feature)) return nullptr;
  if (OpensNestedQuery(p, start + 1)) {
    p.Advance();
    return p.Make<SqlCollectedQuery>(start, {.word = word, .query = ParseParenthesizedQuery(p)});
  }
  if (p.Peek(1) == Tok::kLeftParen && word != CollectionWord::kMultiset &&
      p.Has(Feature::kMapConstructors)) {
    return ParseKeywordCall(p);
  }
  if (p.Peek(1) != Tok::kLeftBracket) return nullptr;
  p.Advance();
  p.Advance();
  const bool is_empty = p.At(Tok::kRightBracket) && word != CollectionWord::kMultiset;
  const SqlList* values = is_empty ? nullptr : p.CommaList(ParseExpression);
  p.Expect(Tok::kRightBracket);
  return p.Make<SqlCollection>(start, {.word = word, .values = values});
}

// {NEXT | CURRENT} VALUE FOR sequence
const SqlNode* AcceptSequenceValue(Parser& p) {
  if (p.Peek(1) != Tok::kValue || p.Peek(2) != Tok::kFor || !p.Has(Feature::kSequences)) {
    return nullptr;
  }
  const Mark start = &p.Advance();
  p.Expect(Tok::kValue, Tok::kFor);
  return p.Make<SqlSequenceValue>(
      start, {.is_next = start->kind == Tok::kNext, .sequence = ParseColumnName(p)});
}

// The functions of MATCH_RECOGNIZE whose names are reserved.
bool NavigatesMatch(Tok kind) {
  return kind == Tok::kPrev || kind == Tok::kNext || kind == Tok::kClassifier ||
         kind == Tok::kMatchNumber;
}

// {RUNNING | FINAL} call
const SqlNode* AcceptMatchValue(Parser& p) {
  const Tok next = p.Peek(1);
  const bool before_call =
      p.Peek(2) == Tok::kLeftParen && (p.IsName(next) || NavigatesMatch(next) ||
                                       (ClassesOf(next) & p.dialect().keywords.callable) != 0);
  if (!before_call || !p.Has(Feature::kMatchValues)) return nullptr;
  const Mark start = &p.Advance();
  return p.Make<SqlMatchValue>(
      start, {.is_final = start->kind == Tok::kFinal, .operand = ParseOperand(p)});
}

// UNIQUE (query)
const SqlNode* AcceptUniqueRows(Parser& p) {
  const Mark start = p.mark();
  if (!p.Has(Feature::kStandardPredicates) || !OpensNestedQuery(p, start + 1)) return nullptr;
  p.Advance();
  return p.Make<SqlUniqueRows>(start, {.query = ParseParenthesizedQuery(p)});
}

// A function without parentheses is a name, as it is where its word is not reserved.
const SqlNode* AcceptNiladic(Parser& p) {
  const Mark start = p.mark();
  if (p.IsName(p.Peek())) return nullptr;
  const SqlIdentifier* name = TakeWordAsName(p);
  return p.At(Tok::kLeftParen) ? ParseCallOf(p, start, name) : name;
}

// IDENTIFIER(expression), as a column or as the name of a function
const SqlNode* AcceptComputedOperand(Parser& p) {
  const Mark start = p.mark();
  const SqlNode* name = AcceptComputedName(p);
  return name != nullptr && p.At(Tok::kLeftParen) ? ParseCallOf(p, start, name) : name;
}

const SqlNode* AcceptFormOfKeyword(Parser& p) {
  const bool before_list = p.Peek(1) == Tok::kLeftParen;
  if (before_list && NavigatesMatch(p.Peek()) && p.Has(Feature::kMatchValues)) {
    return ParseKeywordCall(p);
  }
  switch (p.Peek()) {
    case Tok::kNull:
      return AcceptConstant(p, LiteralKind::kNull);
    case Tok::kTrue:
      return AcceptConstant(p, LiteralKind::kTrue);
    case Tok::kFalse:
      return AcceptConstant(p, LiteralKind::kFalse);
    case Tok::kUnknown:
      return p.Has(Feature::kUnknownLiteral) ? ParseUnknown(p) : nullptr;
    case Tok::kDefault:
      return AcceptDefault(p);
    case Tok::kCase:
      return p.ReadsAsKeyword() ? ParseCase(p) : nullptr;
    case Tok::kInterval:
      return AcceptInterval(p);
    case Tok::kNot:
      return LevelsOf(p.dialect().operator_order).predicates_chain ? ParseNegation(p) : nullptr;
    case Tok::kExists:
      if (LevelsOf(p.dialect().operator_order).exists == Precedence::kPredicate) return nullptr;
      return AcceptExists(p);
    case Tok::kIdentifier:
      return AcceptComputedOperand(p);
    case Tok::kUnique:
      return AcceptUniqueRows(p);
    case Tok::kRow:
      return before_list && p.Has(Feature::kStandardConstructors) ? ParseRow(p) : nullptr;
    case Tok::kPeriodWord:
      return before_list && p.Has(Feature::kPeriodPredicates) ? ParseRow(p) : nullptr;
    case Tok::kArray:
      return AcceptCollection(p, CollectionWord::kArray, Feature::kStandardConstructors);
    case Tok::kMap:
      return AcceptCollection(p, CollectionWord::kMap, Feature::kMapConstructors);
    case Tok::kMultiset:
      return AcceptCollection(p, CollectionWord::kMultiset, Feature::kMultisets);
    // These name functions even where they are reserved, unless the dialect lists its own.
    case Tok::kFilter:
    case Tok::kLeft:
    case Tok::kRight:
      return before_list && p.dialect().keywords.callable == 0 ? ParseKeywordCall(p) : nullptr;
    case Tok::kNext:
    case Tok::kCurrent:
      return AcceptSequenceValue(p);
    case Tok::kRunning:
    case Tok::kFinal:
      return AcceptMatchValue(p);
    case Tok::kCurrentCatalog:
    case Tok::kCurrentDate:
    case Tok::kCurrentPath:
    case Tok::kCurrentRole:
    case Tok::kCurrentSchema:
    case Tok::kCurrentTime:
    case Tok::kCurrentTimestamp:
    case Tok::kCurrentUser:
    case Tok::kLocaltime:
    case Tok::kLocaltimestamp:
    case Tok::kSessionUser:
    case Tok::kSystemUser:
      return AcceptNiladic(p);
    case Tok::kUser:
      return p.Has(Feature::kUserFunction) ? AcceptNiladic(p) : nullptr;
    default:
      return nullptr;
  }
}

}  // namespace

const SqlNode* AcceptKeywordOperand(Parser& p) {
  const SqlNode* form = AcceptFormOfKeyword(p);
  return form != nullptr || p.Peek(1) != Tok::kLeftParen ? form : AcceptSpecialCall(p);
}

}  // namespace aragonite
