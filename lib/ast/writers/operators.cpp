// Operators and predicates.

#include "ast/sql_writer.h"

namespace aragonite {
namespace {

Precedence LevelOf(const SqlWriter& w, const SqlNode& node) {
  return PrecedenceOf(node, w.dialect().operator_order);
}

// An operand of `parent` that must bind more tightly.
Operand Inside(const SqlWriter& w, const SqlNode& parent, const SqlNode& node) {
  return {node, Tighter(LevelOf(w, parent))};
}

Operand LeftOf(const SqlWriter& w, const SqlNode& parent, const SqlNode& node) {
  const Precedence own = LevelOf(w, parent);
  return {node, Associates(own, w.dialect().operator_order) ? own : Tighter(own)};
}

std::string_view Not(bool negated) { return negated ? " NOT " : " "; }

// After a minus sign, a number would absorb it and another sign start a comment.
bool MergesWithMinus(const SqlNode& operand) {
  const SqlNode* first = &operand;
  while (first->Is<SqlSubscript>() || first->Is<SqlCollate>() || first->Is<SqlVariantPath>()) {
    first = first->children()[0];
  }
  if (const auto* literal = first->TryAs<SqlLiteral>()) {
    return literal->literal_kind() == LiteralKind::kNumber;
  }
  return operand.Is<SqlUnary>() && operand.As<SqlUnary>().op() == UnaryOperator::kMinus;
}

}  // namespace

Precedence PrecedenceOf(const SqlNode& expression, OperatorOrder order) {
  switch (expression.kind()) {
    case SqlKind::kLambda:
      return Precedence::kLambda;
    case SqlKind::kLogical:
      return PrecedenceOf(expression.As<SqlLogical>());
    case SqlKind::kUnary:
      return expression.As<SqlUnary>().op() == UnaryOperator::kNot ? Precedence::kNot
                                                                   : Precedence::kSign;
    case SqlKind::kIs:
      return LevelsOf(order).is_test;
    case SqlKind::kBetween:
    case SqlKind::kInList:
    case SqlKind::kInQuery:
    case SqlKind::kLike:
    case SqlKind::kQuantifiedLike:
      return LevelsOf(order).membership;
    case SqlKind::kExists:
      return LevelsOf(order).exists;
    case SqlKind::kQuantifiedComparison:
      return PrecedenceOf(expression.As<SqlQuantifiedComparison>().op(), order);
    case SqlKind::kQuantifiedList:
      return PrecedenceOf(expression.As<SqlQuantifiedList>().op(), order);
    case SqlKind::kBinary:
      return PrecedenceOf(expression.As<SqlBinary>().op(), order);
    // These would take a field or a subscript that follows as their own.
    case SqlKind::kCollate:
    case SqlKind::kVariantPath:
    case SqlKind::kSequenceValue:
    case SqlKind::kMatchValue:
      return Precedence::kSign;
    default:
      return Precedence::kOperand;
  }
}

void Write(SqlWriter& w, const SqlUnary& node) {
  if (node.op() == UnaryOperator::kMinus && MergesWithMinus(node.operand())) {
    return w.Put("-(", node.operand(), ')');
  }
  w.Put(Spelling(node.op()), node.op() == UnaryOperator::kNot ? " " : "",
        Operand{node.operand(), LevelOf(w, node)});
}

void Write(SqlWriter& w, const SqlBinary& node) {
  w.Put(LeftOf(w, node, node.left()), ' ', Spelling(node.op()), ' ', Inside(w, node, node.right()));
}

void Write(SqlWriter& w, const SqlLogical& node) {
  for (size_t i = 0; i < node.operands().size(); ++i) {
    if (i > 0) w.Put(' ', Spelling(node.op()), ' ');
    w.Put(Inside(w, node, *node.operands()[i]));
  }
}

void Write(SqlWriter& w, const SqlIs& node) {
  w.Put(LeftOf(w, node, node.operand()), " IS", Not(node.negated()), Spelling(node.test()),
        node.unique_keys() ? " WITH UNIQUE KEYS" : "");
}

void Write(SqlWriter& w, const SqlBetween& node) {
  w.Put(LeftOf(w, node, node.operand()), Not(node.negated()), "BETWEEN ",
        node.symmetric() ? "SYMMETRIC " : "", Inside(w, node, node.low()), " AND ",
        Inside(w, node, node.high()));
}

void Write(SqlWriter& w, const SqlInList& node) {
  w.Put(LeftOf(w, node, node.operand()), Not(node.negated()), "IN (", node.values(), ')');
}

void Write(SqlWriter& w, const SqlInQuery& node) {
  w.Put(LeftOf(w, node, node.operand()), Not(node.negated()), "IN ", Subquery{node.query()});
}

void Write(SqlWriter& w, const SqlQuantifiedComparison& node) {
  w.Put(LeftOf(w, node, node.operand()), ' ', Spelling(node.op()), ' ', Spelling(node.quantifier()),
        ' ', Subquery{node.query()});
}

void Write(SqlWriter& w, const SqlQuantifiedList& node) {
  w.Put(LeftOf(w, node, node.operand()), ' ', Spelling(node.op()), ' ', Spelling(node.quantifier()),
        " (", node.values(), ')');
}

void Write(SqlWriter& w, const SqlLike& node) {
  w.Put(LeftOf(w, node, node.operand()), Not(node.negated()), Spelling(node.op()), ' ',
        Inside(w, node, node.pattern()));
  if (node.escape() != nullptr) w.Put(" ESCAPE ", Inside(w, node, *node.escape()));
}

void Write(SqlWriter& w, const SqlQuantifiedLike& node) {
  w.Put(LeftOf(w, node, node.operand()), Not(node.negated()), Spelling(node.op()), ' ',
        Spelling(node.quantifier()), " (", node.patterns(), ')');
}

void Write(SqlWriter& w, const SqlExists& node) { w.Put("EXISTS ", Subquery{node.query()}); }

void Write(SqlWriter& w, const SqlUniqueRows& node) { w.Put("UNIQUE ", Subquery{node.query()}); }

void Write(SqlWriter& w, const SqlMultiAlias& node) {
  w.Put(node.expression(), " AS (", node.names(), ')');
}

}  // namespace aragonite
