#include "ast/sql_writer.h"

namespace aragonite {
namespace {

void WriteQuery(SqlWriter& w, const SqlNode& query, bool in_parentheses) {
  in_parentheses ? w.Put(Subquery{query}) : w.Put(query);
}

// Whether its clauses would apply to more than itself, without parentheses.
bool HasOuterClauses(const SqlNode& query) {
  return query.Is<SqlWith>() || query.Is<SqlOrderedQuery>();
}

int TightnessOf(const SqlSetOperation& operation, const Dialect& dialect) {
  const bool tight = operation.op() == SetOperator::kIntersect;
  return tight && dialect.Has(Feature::kIntersectBindsTighter) ? 1 : 0;
}

bool NeedsParentheses(const SqlSetOperation& parent, size_t index, const Dialect& dialect) {
  const auto* input = parent.inputs()[index]->TryAs<SqlSetOperation>();
  if (input == nullptr) return HasOuterClauses(*parent.inputs()[index]);
  const int difference = TightnessOf(*input, dialect) - TightnessOf(parent, dialect);
  if (difference != 0) return difference < 0;
  const bool would_join_chain = parent.op() == SetOperator::kUnion && input->op() == parent.op() &&
                                input->all() == parent.all();
  return index > 0 || would_join_chain;
}

}  // namespace

void Write(SqlWriter& w, const SqlWith& node) {
  w.Put(node.recursive() ? "WITH RECURSIVE " : "WITH ", node.ctes(), NewLine());
  WriteQuery(w, node.body(), node.body().Is<SqlWith>());
}

void Write(SqlWriter& w, const SqlCte& node) {
  w.Put(node.name());
  w.PutIf(" (", node.columns(), ")");
  w.Put(" AS ", Subquery{node.query()});
}

void Write(SqlWriter& w, const SqlOrderedQuery& node) {
  WriteQuery(w, node.body(), HasOuterClauses(node.body()));
  w.PutClause("ORDER BY", node.order_by().node());
  w.PutClause("LIMIT", node.limit());
  if (node.limit_all()) w.Put(NewLine(), "LIMIT ALL");
  w.PutClause("OFFSET", node.offset());
}

void Write(SqlWriter& w, const SqlSetOperation& node) {
  for (size_t i = 0; i < node.inputs().size(); ++i) {
    if (i > 0) w.Put(NewLine(), Spelling(node.op()), node.all() ? " ALL" : "", NewLine());
    WriteQuery(w, *node.inputs()[i], NeedsParentheses(node, i, w.dialect()));
  }
}

void Write(SqlWriter& w, const SqlTableQuery& node) { w.Put("TABLE ", node.name()); }

}  // namespace aragonite
