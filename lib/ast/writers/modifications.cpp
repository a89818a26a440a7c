#include "ast/sql_writer.h"

namespace aragonite {

void Write(SqlWriter& w, const SqlAssignment& node) { w.Put(node.column(), " = ", node.value()); }

void Write(SqlWriter& w, const SqlRowAssignment& node) {
  w.Put('(', node.columns(), ") = ", node.source());
}

void Write(SqlWriter& w, const SqlTargetTable& node) {
  w.Put(node.name());
  w.PutIf(" /*+ ", node.hints(), " */");
  w.PutIf(" AS ", node.alias());
}

void Write(SqlWriter& w, const SqlUpdate& node) {
  w.Put("UPDATE ", node.target());
  w.PutClause("SET", node.assignments().node());
  w.PutClause("FROM", node.from());
  w.PutClause("WHERE", node.where());
  w.PutClause("RETURNING", node.returning().node());
}

void Write(SqlWriter& w, const SqlDelete& node) {
  w.Put("DELETE FROM ", node.target());
  w.PutClause("USING", node.from());
  w.PutClause("WHERE", node.where());
  w.PutClause("RETURNING", node.returning().node());
}

void Write(SqlWriter& w, const SqlMerge& node) {
  w.Put("MERGE ", node.evolves_schema() ? "WITH SCHEMA EVOLUTION " : "", "INTO ", node.target());
  const bool is_join = node.source().Is<SqlJoin>();
  w.Put(NewLine(), "USING ", is_join ? "(" : "", node.source(), is_join ? ")" : "");
  w.PutClause("ON", &node.condition());
  for (const SqlMergeClause* clause : node.clauses()) w.Put(NewLine(), *clause);
}

void Write(SqlWriter& w, const SqlMergeClause& node) {
  w.Put("WHEN ", Spelling(node.when()));
  w.PutIf(" AND ", node.condition());
  w.Put(" THEN ", Spelling(node.verb()));
  w.PutIf(" ", node.assignments());
  w.PutIf(" (", node.columns(), ")");
  w.PutIf(" VALUES (", node.values(), ")");
}

void Write(SqlWriter& w, const SqlLoadData& node) {
  w.Put("LOAD DATA ", node.local() ? "LOCAL " : "", "INPATH ", node.path(),
        node.overwrite() ? " OVERWRITE" : "", " INTO TABLE ", node.table());
  w.PutIf(" ", node.partition());
  w.PutClause("INPUTFORMAT", node.input_format());
  w.PutClause("SERDE", node.serde());
}

void Write(SqlWriter& w, const SqlExportTable& node) {
  w.Put("EXPORT TABLE ", node.table());
  w.PutIf(" ", node.partition());
  w.Put(" TO ", node.path());
  w.PutIf(node.metadata_only() ? " FOR METADATA REPLICATION (" : " FOR REPLICATION (",
          node.replication(), ")");
}

void Write(SqlWriter& w, const SqlImportTable& node) {
  w.Put("IMPORT");
  w.PutIf(node.external() ? " EXTERNAL TABLE " : " TABLE ", node.table());
  w.PutIf(" ", node.partition());
  w.Put(" FROM ", node.path());
  w.PutIf(" LOCATION ", node.location());
}

void Write(SqlWriter& w, const SqlReplicate& node) {
  w.Put("REPL ", Spelling(node.verb()));
  w.PutIf(" ", node.name());
  w.PutIf(" INTO ", node.into());
  w.PutIf(" FROM ", node.from());
  w.PutIf(" TO ", node.to());
  w.PutIf(" LIMIT ", node.limit());
  w.PutIf(" WITH (", node.options(), ")");
}

}  // namespace aragonite
