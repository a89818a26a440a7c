#include "ast/sql_writer.h"

namespace aragonite {

void Write(SqlWriter& w, const SqlJsonPathCall& node) {
  w.Put(Spelling(node.word()), '(', node.document(), ", ", node.path());
  w.PutIf(" RETURNING ", node.returning());
  w.PutWord(Spelling(node.wrapper()));
  w.PutIf(" ", node.on_empty(), " ON EMPTY");
  w.PutIf(" ", node.on_error(), " ON ERROR");
  w.Put(')');
}

void Write(SqlWriter& w, const SqlJsonFallback& node) {
  w.Put(Spelling(node.word()));
  w.PutIf(" ", node.value());
}

void Write(SqlWriter& w, const SqlJsonConstructor& node) {
  w.Put(Spelling(node.word()), '(', node.items());
  w.PutIf(" ORDER BY ", node.order_by());
  node.items().empty() ? w.Put(Spelling(node.nulls())) : w.PutWord(Spelling(node.nulls()));
  w.Put(')');
}

void Write(SqlWriter& w, const SqlJsonMember& node) {
  w.Put("KEY ", node.key(), " VALUE ", node.value());
}

void Write(SqlWriter& w, const SqlJsonText& node) {
  w.Put(node.operand(), " FORMAT JSON");
  w.PutIf(" ENCODING ", node.encoding());
}

}  // namespace aragonite
