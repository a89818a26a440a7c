#include "ast/sql_writer.h"

namespace aragonite {
namespace {

void WriteRelation(SqlWriter& w, const SqlNode& relation, bool in_parentheses) {
  if (!in_parentheses) return w.Put(relation);
  w.Indented([&] { w.Put('(', relation, ')'); });
}

}  // namespace

void Write(SqlWriter& w, const SqlValues& node) { w.Put("VALUES ", node.rows()); }

void Write(SqlWriter& w, const SqlTableReference& node) { w.Put(node.name()); }

void Write(SqlWriter& w, const SqlDerivedTable& node) {
  w.Put(node.lateral() ? "LATERAL " : "", Subquery{node.query()});
}

void Write(SqlWriter& w, const SqlTableAlias& node) {
  const SqlNode& relation = node.relation();
  WriteRelation(w, relation, relation.Is<SqlJoin>() || relation.Is<SqlTableAlias>());
  w.Put(" AS ", node.name());
  w.PutIf(" (", node.columns(), ")");
}

void Write(SqlWriter& w, const SqlJoin& node) {
  const bool is_comma = node.word() == JoinWord::kComma;
  w.Put(node.left());
  if (is_comma) {
    w.Put(", ");
  } else {
    w.Put(NewLine(), node.natural() ? "NATURAL " : "", Spelling(node.word()), ' ');
  }
  const bool takes_joins = is_comma && !w.dialect().Has(Feature::kCommaBindsLikeJoin);
  WriteRelation(w, node.right(), node.right().Is<SqlJoin>() && !takes_joins);
  w.PutIf(" ON ", node.condition());
  w.PutIf(" USING (", node.using_columns(), ")");
}

}  // namespace aragonite
