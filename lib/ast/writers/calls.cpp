#include "ast/sql_writer.h"

namespace aragonite {

void Write(SqlWriter& w, const SqlCall& node) {
  WriteFunctionName(w, node.name());
  w.Put('(', node.distinct() ? "DISTINCT " : "", node.arguments(), ')');
  w.PutIf(" WITHIN GROUP (ORDER BY ", node.within_group(), ")");
  w.PutIf(" FILTER (WHERE ", node.filter(), ")");
  w.PutWord(Spelling(node.nulls()));
  w.PutIf(" OVER ", node.over());
}

void Write(SqlWriter& w, const SqlCast& node) {
  w.Put(node.is_try() ? "TRY_CAST(" : "CAST(", node.operand(), " AS ", node.type(), ')');
}

void Write(SqlWriter& w, const SqlExtract& node) {
  w.Put("EXTRACT(", node.field(), " FROM ", Operand{node.source(), Precedence::kComparison}, ')');
}

}  // namespace aragonite
