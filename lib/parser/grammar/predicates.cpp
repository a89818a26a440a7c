// IS, IN, BETWEEN and LIKE. Each rule starts on its keyword.

#include "base/stack_guard.h"
#include "parser/grammar.h"

namespace aragonite {
namespace {

// What stands before a predicate's keyword.
struct Subject {
  Mark start;
  const SqlNode* operand;
  bool negated;
};

// IS [NOT] {NULL | TRUE | FALSE | UNKNOWN | DISTINCT FROM value}
const SqlNode* ParseIs(Parser& p, const Subject& subject) {
  p.Advance();
  const bool negated = AcceptNot(p);
  const auto make = [&](IsTest test) {
    return p.Make<SqlIs>(subject.start,
                         {.operand = subject.operand, .negated = negated, .test = test});
  };
  if (p.Accept(Tok::kNull)) return make(IsTest::kNull);
  if (p.Accept(Tok::kTrue)) return make(IsTest::kTrue);
  if (p.Accept(Tok::kFalse)) return make(IsTest::kFalse);
  if (p.Accept(Tok::kUnknown)) return make(IsTest::kUnknown);
  p.Expect(Tok::kDistinct, Tok::kFrom);
  const auto op = negated ? BinaryOperator::kIsNotDistinctFrom : BinaryOperator::kIsDistinctFrom;
  return p.Make<SqlBinary>(subject.start,
                           {.left = subject.operand, .op = op, .right = ParseValueExpression(p)});
}

// BETWEEN low AND high
const SqlNode* ParseBetween(Parser& p, const Subject& subject) {
  p.Advance();
  SqlBetween::Fields between = {.operand = subject.operand, .negated = subject.negated};
  between.low = ParseValueExpression(p);
  p.Expect(Tok::kAnd);
  between.high = ParseValueExpression(p);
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

// {LIKE | ILIKE} pattern [ESCAPE string], {RLIKE | REGEXP} pattern
const SqlNode* ParseLike(Parser& p, const Subject& subject) {
  SqlLike::Fields like = {.operand = subject.operand, .negated = subject.negated};
  if (!p.At(Tok::kLike)) like.op = p.At(Tok::kIlike) ? LikeOperator::kILike : LikeOperator::kRLike;
  p.Advance();
  const bool has_wildcards = like.op != LikeOperator::kRLike;
  if (has_wildcards && p.AtAny({Tok::kAny, Tok::kSome, Tok::kAll}) &&
      p.Peek(1) == Tok::kLeftParen) {
    return p.NotImplemented("LIKE with ANY, SOME or ALL");
  }
  like.pattern = ParseValueExpression(p);
  if (has_wildcards && p.AcceptUnlessName(Tok::kEscape)) like.escape = ParseString(p);
  return p.Make<SqlLike>(subject.start, like);
}

using PredicateRule = const SqlNode* (*)(Parser&, const Subject&);

// The predicates that NOT may precede.
PredicateRule NegatableRuleFor(Tok keyword) {
  switch (keyword) {
    case Tok::kBetween:
      return ParseBetween;
    case Tok::kIn:
      return ParseIn;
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
  p.Refuse("SYNTAX_DISCONTINUED.BANG_EQUALS_NOT", p.Advance().span,
           "`!` stands for NOT only before an expression");
  return true;
}

const SqlNode* ParsePredicateOn(Parser& p, Mark start, const SqlNode* operand) {
  const bool negated = p.At(Tok::kNot) || p.At(Tok::kBang);
  const PredicateRule rule = p.At(Tok::kIs) ? ParseIs : NegatableRuleFor(p.Peek(negated ? 1 : 0));
  if (rule == nullptr || !p.ReadsAsKeyword()) return operand;
  if (negated) AcceptNot(p);
  return rule(p, {start, operand, negated});
}

}  // namespace aragonite
