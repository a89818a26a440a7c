// Prefix and infix operators, by precedence climbing.

#include <array>

#include "ast/precedence.h"
#include "base/stack_guard.h"
#include "parser/grammar.h"

namespace aragonite {
namespace {

constexpr Feature kEveryDialect = Feature::kCount;

struct Infix {
  // Looser than every binary operator, for a token that is none.
  Precedence precedence = Precedence::kOr;
  BinaryOperator op = {};
  Feature feature = kEveryDialect;
};

constexpr Infix InfixOf(BinaryOperator op, Feature feature = kEveryDialect) {
  return {PrecedenceOf(op), op, feature};
}

constexpr auto kInfixes = [] {
  std::array<Infix, static_cast<size_t>(Tok::kEndOfInput) + 1> table;
  const auto add = [&](Tok kind, BinaryOperator op, Feature feature = kEveryDialect) {
    table[static_cast<size_t>(kind)] = InfixOf(op, feature);
  };
  add(Tok::kEqualSign, BinaryOperator::kEqual);
  add(Tok::kNotEqualSign, BinaryOperator::kNotEqual);
  add(Tok::kLessSign, BinaryOperator::kLess);
  add(Tok::kLessEqualSign, BinaryOperator::kLessEqual);
  add(Tok::kGreaterSign, BinaryOperator::kGreater);
  add(Tok::kGreaterEqualSign, BinaryOperator::kGreaterEqual);
  add(Tok::kNullSafeEqualSign, BinaryOperator::kNullSafeEqual, Feature::kNullSafeEqual);
  add(Tok::kPlusSign, BinaryOperator::kAdd);
  add(Tok::kMinusSign, BinaryOperator::kSubtract);
  add(Tok::kDoubleBar, BinaryOperator::kConcat);
  add(Tok::kAsterisk, BinaryOperator::kMultiply);
  add(Tok::kSlash, BinaryOperator::kDivide);
  add(Tok::kPercentSign, BinaryOperator::kRemainder);
  add(Tok::kDiv, BinaryOperator::kDiv, Feature::kDivOperator);
  add(Tok::kAmpersand, BinaryOperator::kBitAnd, Feature::kBitOperators);
  add(Tok::kBar, BinaryOperator::kBitOr, Feature::kBitOperators);
  add(Tok::kCaret, BinaryOperator::kBitXor, Feature::kBitOperators);
  add(Tok::kShiftLeftSign, BinaryOperator::kShiftLeft, Feature::kShiftOperators);
  return table;
}();

bool TouchesGreaterSign(Mark token) {
  return token[1].kind == Tok::kGreaterSign && token[1].span.begin == token->span.end;
}

Infix InfixAt(Mark token) {
  if (token->kind == Tok::kGreaterSign && TouchesGreaterSign(token)) {
    return InfixOf(TouchesGreaterSign(token + 1) ? BinaryOperator::kShiftRightUnsigned
                                                 : BinaryOperator::kShiftRight,
                   Feature::kShiftOperators);
  }
  return kInfixes[static_cast<size_t>(token->kind)];
}

void TakeInfix(Parser& p, Infix infix) {
  const Mark start = p.mark();
  p.Advance();
  if (infix.feature == kEveryDialect) return;
  if (infix.op == BinaryOperator::kShiftRightUnsigned) p.Advance();
  if (infix.precedence == Precedence::kShift && start->kind == Tok::kGreaterSign) p.Advance();
  p.Require(infix.feature, start);
}

// [+ | - | ~]... operand
const SqlNode* ParseSigned(Parser& p) {
  const Mark start = p.mark();
  CheckStack(start->span);
  UnaryOperator op = UnaryOperator::kPlus;
  if (p.At(Tok::kMinusSign) && !IsNumber(p.Peek(1))) {
    op = UnaryOperator::kMinus;
  } else if (p.At(Tok::kTilde)) {
    op = UnaryOperator::kBitNot;
    p.Require(Feature::kBitOperators, start);
  } else if (!p.At(Tok::kPlusSign)) {
    return ParseOperand(p);
  }
  p.Advance();
  return p.Make<SqlUnary>(start, {.op = op, .operand = ParseSigned(p)});
}

bool AtQuantifiedQuery(Parser& p) {
  return p.AtAny({Tok::kAny, Tok::kSome, Tok::kAll}) && OpensQuery(p, p.mark() + 1);
}

// {ANY | SOME | ALL} (query)
const SqlNode* ParseQuantified(Parser& p, Mark start, const SqlNode* left, BinaryOperator op) {
  p.Require(Feature::kQuantifiedComparisons, p.mark());
  const Quantifier quantifier = p.Advance().kind == Tok::kAll ? Quantifier::kAll : Quantifier::kAny;
  return p.Make<SqlQuantifiedComparison>(
      start,
      {.operand = left, .op = op, .quantifier = quantifier, .query = ParseParenthesizedQuery(p)});
}

// Takes the operators that bind at least as tightly as `loosest`.
const SqlNode* ParseBinary(Parser& p, Precedence loosest) {
  const Mark start = p.mark();
  const SqlNode* left = IsWord(p.Peek()) ? ParseOperand(p) : ParseSigned(p);
  while (true) {
    const Infix infix = InfixAt(p.mark());
    if (infix.precedence < loosest || (IsKeyword(p.Peek()) && !p.ReadsAsKeyword())) return left;
    TakeInfix(p, infix);
    if (infix.precedence == Precedence::kComparison && AtQuantifiedQuery(p)) {
      left = ParseQuantified(p, start, left, infix.op);
    } else {
      const SqlNode* right = ParseBinary(p, Tighter(infix.precedence));
      left = p.Make<SqlBinary>(start, {.left = left, .op = infix.op, .right = right});
    }
  }
}

// [NOT]... {EXISTS (query) | value [predicate]}
const SqlNode* ParseNegation(Parser& p) {
  const Mark start = p.mark();
  if ((p.At(Tok::kNot) && p.ReadsAsKeyword()) || p.At(Tok::kBang)) {
    CheckStack(start->span);
    if (p.Advance().kind == Tok::kBang) p.Require(Feature::kBangAsNot, start);
    return p.Make<SqlUnary>(start, {.op = UnaryOperator::kNot, .operand = ParseNegation(p)});
  }
  if (p.At(Tok::kExists) && OpensNestedQuery(p, start + 1)) {
    p.Advance();
    return p.Make<SqlExists>(start, {.query = ParseParenthesizedQuery(p)});
  }
  const SqlNode* value = ParseValueExpression(p);
  return IsKeyword(p.Peek()) || p.At(Tok::kBang) ? ParsePredicateOn(p, start, value) : value;
}

template <Tok kWord, LogicalOperator kOperator, Parser::Rule kParseOperand>
const SqlNode* ParseChain(Parser& p) {
  const Mark start = p.mark();
  const SqlNode* first = kParseOperand(p);
  if (!p.At(kWord) || !p.AcceptUnlessName(kWord)) return first;
  ListBuilder operands(p);
  operands.Add(first);
  do {
    operands.Add(kParseOperand(p));
  } while (p.AcceptUnlessName(kWord));
  return p.Make<SqlLogical>(start, {.op = kOperator, .operands = operands.Finish()});
}

// Whether `token` starts `(a, b)`.
bool StartsNameList(const Parser& p, Mark token) {
  return token->kind == Tok::kLeftParen && p.IsName(token[1].kind) &&
         (token[2].kind == Tok::kComma || token[2].kind == Tok::kRightParen);
}

}  // namespace

const SqlNode* ParseValueExpression(Parser& p) { return ParseBinary(p, Precedence::kComparison); }

const SqlNode* ParseExpression(Parser& p) {
  // An item of one token, as in most lists, skips the levels of precedence.
  const bool is_alone = p.Peek(1) == Tok::kComma || p.Peek(1) == Tok::kRightParen;
  if (is_alone && p.Peek() >= Tok::kWord && p.Peek() <= Tok::kStringLiteral) return ParseOperand(p);
  constexpr Parser::Rule kConjunction = ParseChain<Tok::kAnd, LogicalOperator::kAnd, ParseNegation>;
  return ParseChain<Tok::kOr, LogicalOperator::kOr, kConjunction>(p);
}

const SqlNode* ParseNamedExpression(Parser& p) {
  const Mark start = p.mark();
  const SqlNode* expression = ParseExpression(p);
  if (StartsNameList(p, p.mark() + (p.At(Tok::kAs) ? 1 : 0))) {
    return p.NotImplemented("a list of aliases for one expression");
  }
  const SqlIdentifier* name = AcceptColumnAlias(p);
  if (name == nullptr) return expression;
  return p.Make<SqlAlias>(start, {.expression = expression, .name = name});
}

}  // namespace aragonite
