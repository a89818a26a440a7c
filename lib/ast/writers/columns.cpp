#include "ast/sql_writer.h"

namespace aragonite {
namespace {

// What follows must not be read as a part of the value.
void WriteDefault(SqlWriter& w, const SqlNode& value) {
  w.Put("DEFAULT ", Operand{value, Precedence::kBitOr});
}

template <typename Column>
void WriteCommentAndPosition(SqlWriter& w, const Column& node) {
  w.PutIf(" COMMENT ", node.comment());
  w.PutIf(" ", node.position());
}

}  // namespace

void Write(SqlWriter& w, const SqlColumnDefinition& node) {
  w.Put(node.name(), ' ', node.type(), node.not_null() ? " NOT NULL" : "");
  if (node.default_value() != nullptr) {
    w.Put(' ');
    WriteDefault(w, *node.default_value());
  }
  w.PutIf(" GENERATED ALWAYS AS (", node.generated(), node.stored() ? ") STORED" : ")");
  w.PutIf(" ", node.identity());
  for (const SqlConstraint* constraint : node.constraints()) w.Put(' ', *constraint);
  WriteCommentAndPosition(w, node);
}

void Write(SqlWriter& w, const SqlComputedColumn& node) {
  w.Put(node.name(), " AS ", node.expression());
  WriteCommentAndPosition(w, node);
}

void Write(SqlWriter& w, const SqlMetadataColumn& node) {
  w.Put(node.name(), ' ', node.type(), node.not_null() ? " NOT NULL" : "", " METADATA");
  w.PutIf(" FROM ", node.key());
  if (node.is_virtual()) w.Put(" VIRTUAL");
  WriteCommentAndPosition(w, node);
}

void Write(SqlWriter& w, const SqlColumnPosition& node) {
  if (node.after() == nullptr) w.Put("FIRST");
  w.PutIf("AFTER ", node.after());
}

void Write(SqlWriter& w, const SqlColumnIdentity& node) {
  w.Put("GENERATED ", node.by_default() ? "BY DEFAULT" : "ALWAYS", " AS IDENTITY");
  w.PutSpaced(" (", node.options().nodes(), ")");
}

void Write(SqlWriter& w, const SqlSequenceOption& node) {
  w.Put(Spelling(node.word()));
  w.PutIf(" ", node.value());
}

void Write(SqlWriter& w, const SqlWatermark& node) {
  w.Put("WATERMARK FOR ", node.column(), " AS ", node.strategy());
}

void Write(SqlWriter& w, const SqlConstraint& node) {
  w.PutIf("CONSTRAINT ", node.name(), " ");
  // On a column, a foreign key starts with REFERENCES.
  const bool has_word = node.word() != ConstraintWord::kForeignKey || !node.columns().empty();
  if (node.word() == ConstraintWord::kDefault) {
    WriteDefault(w, *node.condition());
  } else if (has_word) {
    w.Put(Spelling(node.word()));
    w.PutIf(" (", node.columns(), ")");
    w.PutIf(" (", node.condition(), ")");
  }
  w.PutIf(has_word ? " REFERENCES " : "REFERENCES ", node.referenced_table());
  w.PutIf(" (", node.referenced_columns(), ")");
  // Hive's options follow ENABLE or DISABLE; the standard's precede ENFORCED.
  const bool is_switch = node.enforcement() >= Enforcement::kEnable;
  if (is_switch) w.PutWord(Spelling(node.enforcement()));
  w.PutSpaced(" ", node.options().nodes());
  if (!is_switch) w.PutWord(Spelling(node.enforcement()));
  w.PutWord(Spelling(node.reliance()));
}

void Write(SqlWriter& w, const SqlConstraintOption& node) {
  w.Put(Spelling(node.word()));
  w.PutWord(Spelling(node.action()));
}

}  // namespace aragonite
