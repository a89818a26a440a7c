// IS, IN, BETWEEN, LIKE and the other predicates. Each rule starts on its keyword.

#include "aragonite/base/name.h"
#include "base/stack_guard.h"
#include "parser/grammar/expressions.h"

namespace aragonite {
namespace {

// What stands before a predicate's keyword.
struct Subject {
  Mark start;
  const SqlNode* operand;
  bool negated;
};

// What stands after the keyword of IN's level.
const SqlNode* ParseRightSide(Parser& p) {
  return ParseBinary(p, Tighter(LevelsOf(p.dialect().operator_order).membership));
}

bool AtQuantifier(const Parser& p) {
  return p.AtAny({Tok::kAny, Tok::kSome, Tok::kAll}) && p.Peek(1) == Tok::kLeftParen;
}

Quantifier TakeQuantifier(Parser& p) {
  return p.Advance().kind == Tok::kAll ? Quantifier::kAll : Quantifier::kAny;
}

// [VALUE | OBJECT | ARRAY | SCALAR] [{WITH | WITHOUT} UNIQUE [KEYS]]
void ParseJsonTest(Parser& p, SqlIs::Fields& is) {
  is.test = IsTest::kJson;
  if (p.Accept(Tok::kObject)) {
    is.test = IsTest::kJsonObject;
  } else if (p.Accept(Tok::kArray)) {
    is.test = IsTest::kJsonArray;
  } else if (p.Accept(Tok::kScalar)) {
    is.test = IsTest::kJsonScalar;
  } else {
    p.Accept(Tok::kValue);
  }
  if (!p.AtAny({Tok::kWith, Tok::kWithout}) || p.Peek(1) != Tok::kUnique) return;
  p.Require(Feature::kJsonUniqueKeys, p.mark());
  is.unique_keys = p.Advance().kind == Tok::kWith;
  p.Advance();
  p.Accept(Tok::kKeys);
}

// A is too common a name to be a keyword.
bool AtASet(const Parser& p) {
  return p.At(Tok::kWord, Tok::kSet) && EqualsIgnoringCase(p.TextOf(p.mark()->span), "a");
}

// IS [NOT] {NULL | TRUE | FALSE | UNKNOWN | JSON ... | EMPTY | A SET | DISTINCT FROM value}
const SqlNode* ParseIs(Parser& p, const Subject& subject) {
  p.Advance();
  SqlIs::Fields is = {.operand = subject.operand, .negated = AcceptNot(p)};
  if (p.Accept(Tok::kNull)) {
    is.test = IsTest::kNull;
  } else if (p.Accept(Tok::kTrue)) {
    is.test = IsTest::kTrue;
  } else if (p.Accept(Tok::kFalse)) {
    is.test = IsTest::kFalse;
  } else if (p.Accept(Tok::kUnknown)) {
    is.test = IsTest::kUnknown;
  } else if (p.At(Tok::kJson)) {
    p.Require(Feature::kStandardPredicates, &p.Advance());
    ParseJsonTest(p, is);
  } else if (p.At(Tok::kEmpty) || AtASet(p)) {
    is.test = p.At(Tok::kEmpty) ? IsTest::kEmpty : IsTest::kSet;
    p.Require(Feature::kMultisets, &p.Advance());
    if (is.test == IsTest::kSet) p.Advance();
  } else {
    p.Expect(Tok::kDistinct, Tok::kFrom);
    const auto op =
        is.negated ? BinaryOperator::kIsNotDistinctFrom : BinaryOperator::kIsDistinctFrom;
    const SqlNode* right = ParseBinary(p, Tighter(PrecedenceOf(op, p.dialect().operator_order)));
    return p.Make<SqlBinary>(subject.start, {.left = subject.operand, .op = op, .right = right});
  }
  return p.Make<SqlIs>(subject.start, is);
}

// BETWEEN [ASYMMETRIC | SYMMETRIC] low AND high
const SqlNode* ParseBetween(Parser& p, const Subject& subject) {
  CheckStack(p.Advance().span);
  SqlBetween::Fields between = {.operand = subject.operand, .negated = subject.negated};
  if (p.AtAny({Tok::kSymmetric, Tok::kAsymmetric}) && p.Has(Feature::kStandardPredicates)) {
    between.symmetric = p.Advance().kind == Tok::kSymmetric;
  }
  const bool chains = LevelsOf(p.dialect().operator_order).predicates_chain;
  between.low = chains ? ParseBinary(p, Precedence::kPredicate) : ParseRightSide(p);
  p.Expect(Tok::kAnd);
  between.high = ParseRightSide(p);
  return p.Make<SqlBetween>(subject.start, between);
}

// IN (query), IN (values)
const SqlNode* ParseIn(Parser& p, const Subject& subject) {
  CheckStack(p.Advance().span);
  if (p.Has(Feature::kNestedInQuery) ? OpensNestedQuery(p, p.mark()) : OpensQuery(p, p.mark())) {
    const SqlNode* query = ParseParenthesizedQuery(p);
    return p.Make<SqlInQuery>(
        subject.start, {.operand = subject.operand, .negated = subject.negated, .query = query});
  }
  const SqlList* values = p.ParenthesizedList(ParseExpression);
  return p.Make<SqlInList>(
      subject.start, {.operand = subject.operand, .negated = subject.negated, .values = values});
}

LikeOperator TakeLikeOperator(Parser& p) {
  const Mark word = &p.Advance();
  switch (word->kind) {
    case Tok::kLike:
      return LikeOperator::kLike;
    case Tok::kIlike:
      p.Require(Feature::kIlike, word);
      return LikeOperator::kILike;
    case Tok::kSimilar:
      p.Require(Feature::kStandardPredicates, &p.Advance());
      return LikeOperator::kSimilarTo;
    default:
      p.Require(word->kind == Tok::kRlike ? Feature::kRlike : Feature::kRegexp, word);
      return LikeOperator::kRLike;
  }
}

// {ANY | SOME | ALL} (patterns)
const SqlNode* ParseQuantifiedLike(Parser& p, const Subject& subject, LikeOperator op) {
  const Mark quantifier = p.mark();
  CheckStack(quantifier->span);
  p.Require(Feature::kQuantifiedLike, quantifier);
  SqlQuantifiedLike::Fields like = {.operand = subject.operand,
                                    .negated = subject.negated,
                                    .op = op,
                                    .quantifier = TakeQuantifier(p)};
  if (p.Accept(Tok::kLeftParen, Tok::kRightParen)) {
    p.Refuse("INVALID_SQL_SYNTAX", p.SpanFrom(quantifier), "the list of patterns is empty");
  } else {
    like.patterns = p.ParenthesizedList(ParseExpression);
  }
  return p.Make<SqlQuantifiedLike>(subject.start, like);
}

// {LIKE | ILIKE | SIMILAR TO} pattern [ESCAPE escape], {RLIKE | REGEXP} pattern
const SqlNode* ParseLike(Parser& p, const Subject& subject) {
  SqlLike::Fields like = {
      .operand = subject.operand, .negated = subject.negated, .op = TakeLikeOperator(p)};
  const bool has_wildcards = like.op != LikeOperator::kRLike;
  if (has_wildcards && AtQuantifier(p)) return ParseQuantifiedLike(p, subject, like.op);
  like.pattern = ParseRightSide(p);
  if (has_wildcards && p.AcceptUnlessName(Tok::kEscape)) {
    p.Require(Feature::kLikeEscapes, p.mark() - 1);
    like.escape = p.Has(Feature::kComputedEscapes) ? ParseRightSide(p) : ParseString(p);
  }
  return p.Make<SqlLike>(subject.start, like);
}

// The binary predicates on periods and multisets.
struct WordPredicate {
  Tok first;
  // kEndOfInput if it has one word.
  Tok second;
  bool negated;
  BinaryOperator op;
  Feature feature;
};

constexpr Tok kOneWord = Tok::kEndOfInput;
constexpr WordPredicate kWordPredicates[] = {
    {Tok::kOverlaps, kOneWord, false, BinaryOperator::kOverlaps, Feature::kStandardPredicates},
    {Tok::kContains, kOneWord, false, BinaryOperator::kContains, Feature::kPeriodPredicates},
    {Tok::kEquals, kOneWord, false, BinaryOperator::kPeriodEquals, Feature::kPeriodPredicates},
    {Tok::kPrecedes, kOneWord, false, BinaryOperator::kPrecedes, Feature::kPeriodPredicates},
    {Tok::kSucceeds, kOneWord, false, BinaryOperator::kSucceeds, Feature::kPeriodPredicates},
    {Tok::kImmediately, Tok::kPrecedes, false, BinaryOperator::kImmediatelyPrecedes,
     Feature::kPeriodPredicates},
    {Tok::kImmediately, Tok::kSucceeds, false, BinaryOperator::kImmediatelySucceeds,
     Feature::kPeriodPredicates},
    {Tok::kMember, Tok::kOf, false, BinaryOperator::kMemberOf, Feature::kMultisets},
    {Tok::kSubmultiset, Tok::kOf, false, BinaryOperator::kSubmultisetOf, Feature::kMultisets},
    {Tok::kSubmultiset, Tok::kOf, true, BinaryOperator::kNotSubmultisetOf, Feature::kMultisets},
};

const SqlNode* AcceptWordPredicate(Parser& p, const Subject& subject) {
  const Mark word = p.mark() + (subject.negated ? 1 : 0);
  for (const WordPredicate& row : kWordPredicates) {
    if (row.first != word->kind || row.negated != subject.negated || !p.Has(row.feature)) continue;
    if (row.second != kOneWord && row.second != word[1].kind) continue;
    if (subject.negated) AcceptNot(p);
    p.Advance();
    if (row.second != kOneWord) p.Advance();
    return p.Make<SqlBinary>(subject.start,
                             {.left = subject.operand, .op = row.op, .right = ParseRightSide(p)});
  }
  return nullptr;
}

using PredicateRule = const SqlNode* (*)(Parser&, const Subject&);

// The predicates that NOT may precede.
PredicateRule NegatableRuleAt(Mark keyword) {
  switch (keyword->kind) {
    case Tok::kBetween:
      return ParseBetween;
    case Tok::kIn:
      return ParseIn;
    case Tok::kSimilar:
      return keyword[1].kind == Tok::kTo ? ParseLike : nullptr;
    case Tok::kLike:
    case Tok::kIlike:
    case Tok::kRlike:
    case Tok::kRegexp:
      return ParseLike;
    default:
      return nullptr;
  }
}

}  // namespace

bool AcceptNot(Parser& p) {
  if (!p.At(Tok::kBang)) return p.Accept(Tok::kNot);
  const SourceSpan span = p.Advance().span;
  if (!p.Has(Feature::kBangInPredicates)) {
    p.Refuse("SYNTAX_DISCONTINUED.BANG_EQUALS_NOT", span,
             "`!` stands for NOT only before an expression");
  }
  return true;
}

const SqlNode* AcceptPredicateOn(Parser& p, Mark start, const SqlNode* operand) {
  const Subject subject = {start, operand, p.At(Tok::kNot) || p.At(Tok::kBang)};
  const PredicateRule rule =
      p.At(Tok::kIs) ? ParseIs : NegatableRuleAt(p.mark() + (subject.negated ? 1 : 0));
  if (rule == nullptr) return AcceptWordPredicate(p, subject);
  if (!p.ReadsAsKeyword()) return nullptr;
  if (subject.negated) AcceptNot(p);
  return rule(p, subject);
}

const SqlNode* AcceptQuantified(Parser& p, Mark start, const SqlNode* left, BinaryOperator op) {
  if (!AtQuantifier(p)) return nullptr;
  CheckStack(p.mark()->span);
  const bool has_lists = p.Has(Feature::kQuantifiedLists);
  if (has_lists ? OpensNestedQuery(p, p.mark() + 1) : OpensQuery(p, p.mark() + 1)) {
    p.Require(Feature::kQuantifiedComparisons, p.mark());
    return p.Make<SqlQuantifiedComparison>(start, {.operand = left,
                                                   .op = op,
                                                   .quantifier = TakeQuantifier(p),
                                                   .query = ParseParenthesizedQuery(p)});
  }
  if (!has_lists) return nullptr;
  return p.Make<SqlQuantifiedList>(start, {.operand = left,
                                           .op = op,
                                           .quantifier = TakeQuantifier(p),
                                           .values = p.ParenthesizedList(ParseExpression)});
}

}  // namespace aragonite
