#include "ast/sql_writer.h"
#include "base/concat.h"

namespace aragonite {

void Write(SqlWriter& w, const SqlWindowSpec& node) {
  const bool has_clauses =
      !node.partition_by().empty() || !node.order_by().empty() || node.frame() != nullptr;
  if (node.name() != nullptr && !has_clauses) return w.Put(*node.name());
  Separator space(" ");
  w.Put('(');
  if (node.name() != nullptr) w.Put(space(), *node.name());
  if (!node.partition_by().empty()) w.Put(space(), "PARTITION BY ", node.partition_by());
  if (!node.order_by().empty()) w.Put(space(), "ORDER BY ", node.order_by());
  w.PutIf(space(), node.frame());
  w.Put(')');
}

void Write(SqlWriter& w, const SqlWindowFrame& node) {
  w.Put(Spelling(node.unit()), node.end() != nullptr ? " BETWEEN " : " ", node.start());
  w.PutIf(" AND ", node.end());
  w.PutWord(Spelling(node.exclusion()));
}

void Write(SqlWriter& w, const SqlFrameBound& node) {
  w.PutIf("", node.offset(), " ");
  w.Put(Spelling(node.word()));
}

void Write(SqlWriter& w, const SqlNamedWindow& node) { w.Put(node.name(), " AS ", node.spec()); }

void Write(SqlWriter& w, const SqlSortItem& node) {
  WriteExpressionOrAll(w, node.expression());
  w.PutWord(Spelling(node.direction()));
  w.PutWord(Spelling(node.nulls()));
}

}  // namespace aragonite
