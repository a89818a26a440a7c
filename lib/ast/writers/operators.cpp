// Operators and predicates.

#include "ast/sql_writer.h"

namespace aragonite {
namespace {

// What a predicate takes.
Operand Value(const SqlNode& node) { return {node, Precedence::kComparison}; }

std::string_view Not(bool negated) { return negated ? " NOT " : " "; }

// After a minus sign, a number would absorb it and another sign start a comment.
bool MergesWithMinus(const SqlNode& operand) {
  const SqlNode* first = &operand;
  while (first->Is<SqlSubscript>()) first = &first->As<SqlSubscript>().operand();
  if (const auto* literal = first->TryAs<SqlLiteral>()) {
    return literal->literal_kind() == LiteralKind::kNumber;
  }
  return operand.Is<SqlUnary>() && operand.As<SqlUnary>().op() == UnaryOperator::kMinus;
}

}  // namespace

Precedence PrecedenceOf(const SqlNode& expression) {
  switch (expression.kind()) {
    case SqlKind::kLogical:
      return expression.As<SqlLogical>().op() == LogicalOperator::kOr ? Precedence::kOr
                                                                      : Precedence::kAnd;
    case SqlKind::kUnary:
      return expression.As<SqlUnary>().op() == UnaryOperator::kNot ? Precedence::kNot
                                                                   : Precedence::kSign;
    case SqlKind::kIs:
    case SqlKind::kBetween:
    case SqlKind::kInList:
    case SqlKind::kInQuery:
    case SqlKind::kLike:
    case SqlKind::kExists:
      return Precedence::kPredicate;
    case SqlKind::kQuantifiedComparison:
      return Precedence::kComparison;
    case SqlKind::kBinary:
      return PrecedenceOf(expression.As<SqlBinary>().op());
    default:
      return Precedence::kOperand;
  }
}

void Write(SqlWriter& w, const SqlUnary& node) {
  if (node.op() == UnaryOperator::kMinus && MergesWithMinus(node.operand())) {
    return w.Put("-(", node.operand(), ')');
  }
  w.Put(Spelling(node.op()), node.op() == UnaryOperator::kNot ? " " : "",
        Operand{node.operand(), PrecedenceOf(node)});
}

void Write(SqlWriter& w, const SqlBinary& node) {
  const Precedence own = PrecedenceOf(node.op());
  w.Put(Operand{node.left(), own == Precedence::kPredicate ? Tighter(own) : own}, ' ',
        Spelling(node.op()), ' ', Operand{node.right(), Tighter(own)});
}

void Write(SqlWriter& w, const SqlLogical& node) {
  for (size_t i = 0; i < node.operands().size(); ++i) {
    if (i > 0) w.Put(' ', Spelling(node.op()), ' ');
    w.Put(Operand{*node.operands()[i], Tighter(PrecedenceOf(node))});
  }
}

void Write(SqlWriter& w, const SqlIs& node) {
  w.Put(Value(node.operand()), " IS", Not(node.negated()), Spelling(node.test()));
}

void Write(SqlWriter& w, const SqlBetween& node) {
  w.Put(Value(node.operand()), Not(node.negated()), "BETWEEN ", Value(node.low()), " AND ",
        Value(node.high()));
}

void Write(SqlWriter& w, const SqlInList& node) {
  w.Put(Value(node.operand()), Not(node.negated()), "IN (", node.values(), ')');
}

void Write(SqlWriter& w, const SqlInQuery& node) {
  w.Put(Value(node.operand()), Not(node.negated()), "IN ", Subquery{node.query()});
}

void Write(SqlWriter& w, const SqlQuantifiedComparison& node) {
  w.Put(Value(node.operand()), ' ', Spelling(node.op()), ' ', Spelling(node.quantifier()), ' ',
        Subquery{node.query()});
}

void Write(SqlWriter& w, const SqlLike& node) {
  w.Put(Value(node.operand()), Not(node.negated()), Spelling(node.op()), ' ',
        Value(node.pattern()));
  w.PutIf(" ESCAPE ", node.escape());
}

void Write(SqlWriter& w, const SqlExists& node) { w.Put("EXISTS ", Subquery{node.query()}); }

}  // namespace aragonite
