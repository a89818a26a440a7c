#include "ast/sql_writer.h"

namespace aragonite {

void Write(SqlWriter& w, const SqlCreateTable& node) {
  w.Put("CREATE TABLE ", node.if_not_exists() ? "IF NOT EXISTS " : "", node.name());
  if (!node.elements().empty()) {
    w.Put(' ');
    w.PutBlock(node.elements().nodes());
  }
  w.PutClause("USING", node.provider());
}

void Write(SqlWriter& w, const SqlColumnDefinition& node) {
  w.Put(node.name(), ' ', node.type(), node.not_null() ? " NOT NULL" : "");
  w.PutIf(" COMMENT ", node.comment());
  for (const SqlConstraint* constraint : node.constraints()) w.Put(' ', *constraint);
}

void Write(SqlWriter& w, const SqlConstraint& node) {
  w.PutIf("CONSTRAINT ", node.name(), " ");
  // On a column, a foreign key starts with REFERENCES.
  const bool has_word = node.word() != ConstraintWord::kForeignKey || !node.columns().empty();
  if (has_word) w.Put(Spelling(node.word()));
  w.PutIf(" (", node.columns(), ")");
  w.PutIf(" (", node.condition(), ")");
  w.PutIf(has_word ? " REFERENCES " : "REFERENCES ", node.referenced_table());
  w.PutIf(" (", node.referenced_columns(), ")");
  w.PutWord(Spelling(node.enforcement()));
  w.PutWord(Spelling(node.reliance()));
}

void Write(SqlWriter& w, const SqlAddConstraint& node) {
  w.Put("ALTER TABLE ", node.table(), " ADD ", node.constraint());
}

}  // namespace aragonite
