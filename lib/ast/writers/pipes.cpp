#include "ast/writers/query_writing.h"

namespace aragonite {

void Write(SqlWriter& w, const SqlPipe& node) {
  WriteQuery(w, node.input(), HasOuterClauses(node.input()));
  for (const SqlNode* step : node.steps()) {
    w.Put(NewLine(), step->Is<SqlPipeInput>() ? "|>" : "|> ");
    w.Indented([&] { w.Put(*step); });
  }
}

void Write(SqlWriter& /*w*/, const SqlPipeInput& /*node*/) {}

void Write(SqlWriter& w, const SqlPipeExtend& node) {
  w.Put("EXTEND");
  WriteItems(w, node.items());
}

void Write(SqlWriter& w, const SqlPipeSet& node) {
  for (size_t i = 0; i < node.assignments().size(); ++i) {
    const SqlAlias& assignment = *node.assignments()[i];
    w.Put(i == 0 ? "SET " : ", ", assignment.name(), " = ", assignment.expression());
  }
}

void Write(SqlWriter& w, const SqlPipeDrop& node) { w.Put("DROP ", node.columns()); }

void Write(SqlWriter& w, const SqlPipeWhere& node) {
  w.Put("WHERE ");
  WriteCondition(w, node.condition());
}

void Write(SqlWriter& w, const SqlPipeAggregate& node) {
  w.Put("AGGREGATE");
  w.PutIf(" ", node.aggregates());
  w.PutIf(" GROUP BY ", node.keys());
}

}  // namespace aragonite
