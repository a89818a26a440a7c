#pragma once

#include <cstdint>

#include "aragonite/ast/sql_nodes.h"

namespace aragonite {

// How tightly an expression binds, loosest first. The parser and the printer share it.
enum class Precedence : uint8_t {
  kOr,
  kAnd,
  kNot,
  // IS, IN, BETWEEN, LIKE and EXISTS, which do not chain.
  kPredicate,
  kComparison,
  kBitOr,
  kBitXor,
  kBitAnd,
  kShift,
  kAdditive,
  kMultiplicative,
  kSign,
  kOperand,
};

constexpr Precedence Tighter(Precedence precedence) {
  return static_cast<Precedence>(static_cast<uint8_t>(precedence) + 1);
}

constexpr Precedence PrecedenceOf(BinaryOperator op) {
  switch (op) {
    case BinaryOperator::kIsDistinctFrom:
    case BinaryOperator::kIsNotDistinctFrom:
      return Precedence::kPredicate;
    case BinaryOperator::kBitOr:
      return Precedence::kBitOr;
    case BinaryOperator::kBitXor:
      return Precedence::kBitXor;
    case BinaryOperator::kBitAnd:
      return Precedence::kBitAnd;
    case BinaryOperator::kShiftLeft:
    case BinaryOperator::kShiftRight:
    case BinaryOperator::kShiftRightUnsigned:
      return Precedence::kShift;
    case BinaryOperator::kAdd:
    case BinaryOperator::kSubtract:
    case BinaryOperator::kConcat:
      return Precedence::kAdditive;
    case BinaryOperator::kMultiply:
    case BinaryOperator::kDivide:
    case BinaryOperator::kRemainder:
    case BinaryOperator::kDiv:
      return Precedence::kMultiplicative;
    default:
      return Precedence::kComparison;
  }
}

}  // namespace aragonite
