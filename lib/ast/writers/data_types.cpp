#include "ast/sql_writer.h"

namespace aragonite {

void Write(SqlWriter& w, const SqlSimpleType& node) {
  w.Put(Spelling(node.word()));
  w.PutIf("", node.name());
  w.PutIf("(", node.parameters(), ")");
}

void Write(SqlWriter& w, const SqlIntervalType& node) {
  w.Put("INTERVAL ", Spelling(node.unit()));
  if (node.to_unit() != TimeUnit::kNone) w.Put(" TO ", Spelling(node.to_unit()));
}

void Write(SqlWriter& w, const SqlArrayType& node) { w.Put("ARRAY<", node.element(), '>'); }

void Write(SqlWriter& w, const SqlMapType& node) {
  w.Put("MAP<", node.key(), ", ", node.value(), '>');
}

void Write(SqlWriter& w, const SqlStructType& node) { w.Put("STRUCT<", node.fields(), '>'); }

void Write(SqlWriter& w, const SqlStructField& node) {
  w.Put(node.name(), ": ", node.type(), node.not_null() ? " NOT NULL" : "");
  w.PutIf(" COMMENT ", node.comment());
}

}  // namespace aragonite
