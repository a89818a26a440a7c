#pragma once

#include <cstdint>

#include "aragonite/ast/sql_nodes.h"
#include "dialect/dialect.h"

namespace aragonite {

// How tightly an expression binds, loosest first. The parser and the printer share it. Dialects
// put some operators on different levels, and none uses them all.
enum class Precedence : uint8_t {
  kLambda,
  kOr,
  kAnd,
  kNot,
  kPredicate,
  kComparison,
  kMembership,
  kBitOr,
  kBitXor,
  kBitAnd,
  kShift,
  kConcat,
  kAdditive,
  kMultiplicative,
  kPower,
  kSuffix,
  kSign,
  kOperand,
};

// The operators on which the dialects disagree.
struct OperatorLevels {
  // IS NULL and its like.
  Precedence is_test;
  Precedence is_distinct;
  // IN, BETWEEN and LIKE.
  Precedence membership;
  // <, <=, > and >=.
  Precedence ordering;
  Precedence concat;
  Precedence bit_xor;
  Precedence exists;
  // Whether any operator may follow a predicate, and NOT any operator: `a IN (1) IS NULL = NOT b`.
  bool predicates_chain;
};

constexpr OperatorLevels LevelsOf(OperatorOrder order) {
  using P = Precedence;
  constexpr OperatorLevels kLevels[] = {
      {P::kPredicate, P::kPredicate, P::kPredicate, P::kComparison, P::kAdditive, P::kBitXor,
       P::kPredicate, false},
      {P::kSuffix, P::kComparison, P::kMembership, P::kMembership, P::kConcat, P::kPower,
       P::kMembership, false},
      {P::kPredicate, P::kComparison, P::kMembership, P::kComparison, P::kMultiplicative,
       P::kBitXor, P::kOperand, true},
      {P::kPredicate, P::kPredicate, P::kMembership, P::kComparison, P::kConcat, P::kBitXor,
       P::kOperand, true},
  };
  return kLevels[static_cast<size_t>(order)];
}

// Whether `a op b op c` reads from the left.
constexpr bool Associates(Precedence precedence, OperatorOrder order) {
  if (precedence == Precedence::kComparison) return order != OperatorOrder::kPostgres;
  return precedence != Precedence::kPredicate && precedence != Precedence::kMembership &&
         precedence != Precedence::kSuffix;
}

constexpr Precedence Tighter(Precedence precedence) {
  return static_cast<Precedence>(static_cast<uint8_t>(precedence) + 1);
}

inline Precedence PrecedenceOf(const SqlLogical& chain) {
  return chain.op() == LogicalOperator::kOr ? Precedence::kOr : Precedence::kAnd;
}

constexpr Precedence PrecedenceOf(BinaryOperator op, OperatorOrder order) {
  switch (op) {
    case BinaryOperator::kEqual:
    case BinaryOperator::kNotEqual:
    case BinaryOperator::kNullSafeEqual:
      return Precedence::kComparison;
    case BinaryOperator::kLess:
    case BinaryOperator::kLessEqual:
    case BinaryOperator::kGreater:
    case BinaryOperator::kGreaterEqual:
      return LevelsOf(order).ordering;
    case BinaryOperator::kIsDistinctFrom:
    case BinaryOperator::kIsNotDistinctFrom:
      return LevelsOf(order).is_distinct;
    case BinaryOperator::kBitOr:
      return Precedence::kBitOr;
    case BinaryOperator::kBitXor:
      return LevelsOf(order).bit_xor;
    case BinaryOperator::kBitAnd:
      return Precedence::kBitAnd;
    case BinaryOperator::kShiftLeft:
    case BinaryOperator::kShiftRight:
    case BinaryOperator::kShiftRightUnsigned:
      return Precedence::kShift;
    case BinaryOperator::kConcat:
      return LevelsOf(order).concat;
    case BinaryOperator::kAdd:
    case BinaryOperator::kSubtract:
    case BinaryOperator::kUnionAll:
    case BinaryOperator::kUnionDistinct:
    case BinaryOperator::kExceptAll:
    case BinaryOperator::kExceptDistinct:
      return Precedence::kAdditive;
    case BinaryOperator::kMultiply:
    case BinaryOperator::kDivide:
    case BinaryOperator::kRemainder:
    case BinaryOperator::kDiv:
    case BinaryOperator::kIntersectAll:
    case BinaryOperator::kIntersectDistinct:
      return Precedence::kMultiplicative;
    case BinaryOperator::kAtTimeZone:
      return Precedence::kPower;
    default:
      return LevelsOf(order).membership;
  }
}

}  // namespace aragonite
