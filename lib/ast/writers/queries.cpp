#include <utility>

#include "ast/writers/query_writing.h"

namespace aragonite {
namespace {

int TightnessOf(const SqlSetOperation& operation, const Dialect& dialect) {
  const bool tight = operation.op() == SetOperator::kIntersect &&
                     !dialect.Has(Feature::kLegacySetOperatorPrecedence);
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

// A window straight after a SELECT would be that SELECT's.
bool WouldTakeWindows(const SqlOrderedQuery& query) {
  if (query.windows().empty() || !query.order_by().empty() || !query.cluster_by().empty() ||
      !query.distribute_by().empty() || !query.sort_by().empty()) {
    return false;
  }
  const auto* select = query.body().TryAs<SqlSelect>();
  return select == nullptr || select->windows().empty();
}

}  // namespace

bool HasOuterClauses(const SqlNode& query) {
  if (const auto* from = query.TryAs<SqlFromQuery>()) return !from->selects().empty();
  return query.Is<SqlWith>() || query.Is<SqlOrderedQuery>() || query.Is<SqlPipe>();
}

void WriteQuery(SqlWriter& w, const SqlNode& query, bool in_parentheses) {
  in_parentheses ? w.Put(Subquery{query}) : w.Put(query);
}

void Write(SqlWriter& w, const SqlWith& node) {
  w.Put(node.recursive() ? "WITH RECURSIVE " : "WITH ", node.ctes(), NewLine());
  WriteQuery(w, node.body(), node.body().Is<SqlWith>());
}

void Write(SqlWriter& w, const SqlCte& node) {
  w.Put(node.name());
  w.PutIf(" (", node.columns(), ")");
  w.PutIf(" MAX RECURSION LEVEL ", node.max_level());
  w.Put(" AS");
  w.PutWord(Spelling(node.materialization()));
  w.Put(' ', Subquery{node.query()});
}

void Write(SqlWriter& w, const SqlOrderedQuery& node) {
  WriteQuery(w, node.body(), HasOuterClauses(node.body()) || WouldTakeWindows(node));
  bool starts_line = !node.body().Is<SqlPipeInput>();
  const auto clause = [&](std::string_view before, const SqlNode* value, std::string_view after) {
    if (value == nullptr) return;
    if (std::exchange(starts_line, true)) w.Put(NewLine());
    w.Put(before, *value, after);
  };
  clause("ORDER BY ", node.order_by().node(), "");
  clause("CLUSTER BY ", node.cluster_by().node(), "");
  clause("DISTRIBUTE BY ", node.distribute_by().node(), "");
  clause("SORT BY ", node.sort_by().node(), "");
  clause("WINDOW ", node.windows().node(), "");
  if (node.limit_all()) {
    if (std::exchange(starts_line, true)) w.Put(NewLine());
    w.Put("LIMIT ALL");
  }
  if (!node.with_ties()) clause("LIMIT ", node.limit(), "");
  clause("OFFSET ", node.offset(), "");
  if (node.with_ties()) clause("FETCH FIRST ", node.limit(), " ROWS WITH TIES");
}

void Write(SqlWriter& w, const SqlSetOperation& node) {
  const bool is_step = node.inputs()[0]->Is<SqlPipeInput>();
  for (size_t i = 0; i < node.inputs().size(); ++i) {
    const SqlNode& input = *node.inputs()[i];
    if (i > 0 && !is_step) w.Put(NewLine());
    if (i > 0) w.Put(Spelling(node.op()), node.all() ? " ALL" : "", NewLine());
    WriteQuery(w, input,
               NeedsParentheses(node, i, w.dialect()) || (is_step && input.Is<SqlSetOperation>()));
  }
}

void Write(SqlWriter& w, const SqlTableQuery& node) { w.Put("TABLE ", node.name()); }

void Write(SqlWriter& w, const SqlFromQuery& node) {
  w.Put("FROM ", node.from());
  for (const SqlNode* select : node.selects()) w.Put(NewLine(), *select);
}

}  // namespace aragonite
