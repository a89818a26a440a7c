#include "ast/sql_writer.h"

namespace aragonite {
namespace {

bool HasTableProperties(const SqlWriter& w) { return w.dialect().Has(Feature::kStorageClauses); }

}  // namespace

void Write(SqlWriter& w, const SqlAlterTable& node) {
  w.Put("ALTER ", node.materialized() ? "MATERIALIZED TABLE " : "TABLE ");
  w.Put(node.if_exists() ? "IF EXISTS " : "", node.only() ? "ONLY " : "", node.name());
  w.PutIf(" ", node.partition());
  w.Put(' ', node.actions());
}

void Write(SqlWriter& w, const SqlPlainAction& node) {
  w.Put(Spelling(node.word()));
  w.PutWord(Spelling(node.behavior()));
}

void Write(SqlWriter& w, const SqlRenameTo& node) { w.Put("RENAME TO ", node.name()); }

void Write(SqlWriter& w, const SqlSetProperties& node) {
  w.Put(HasTableProperties(w) ? "SET TBLPROPERTIES (" : "SET (", node.properties(), ')');
}

void Write(SqlWriter& w, const SqlUnsetProperties& node) {
  const std::string_view unset = node.of_serde() ? "UNSET SERDEPROPERTIES" : "UNSET TBLPROPERTIES";
  w.Put(HasTableProperties(w) ? unset : "RESET", node.if_exists() ? " IF EXISTS" : "");
  w.Put(" (", node.keys(), ')');
}

void Write(SqlWriter& w, const SqlSetAttribute& node) {
  w.Put(Spelling(node.word()), ' ', node.value());
  if (node.word() == AttributeWord::kBucketCount) w.Put(" BUCKETS");
}

void Write(SqlWriter& w, const SqlSetRefreshMode& node) {
  w.Put("SET REFRESH_MODE = ", Spelling(node.mode()));
}

void Write(SqlWriter& w, const SqlResumeRefresh& node) {
  w.Put("RESUME");
  w.PutIf(" WITH (", node.options(), ")");
}

void Write(SqlWriter& w, const SqlSetSerde& node) {
  w.Put("SET");
  w.PutIf(" SERDE ", node.serde(), node.properties().empty() ? "" : " WITH");
  w.PutIf(" SERDEPROPERTIES (", node.properties(), ")");
}

void Write(SqlWriter& w, const SqlSetClustering& node) {
  w.Put("CLUSTER BY (", node.columns(), ')');
}

void Write(SqlWriter& w, const SqlSetSkewedLocations& node) {
  w.Put("SET SKEWED LOCATION (", node.locations(), ')');
}

void Write(SqlWriter& w, const SqlSkewedLocation& node) {
  w.Put(node.value(), " = ", node.location());
}

void Write(SqlWriter& w, const SqlCompactFiles& node) {
  w.Put("COMPACT ", node.type(), node.wait() ? " AND WAIT" : "");
  w.PutIf(" CLUSTERED INTO ", node.bucket_count(), " BUCKETS");
  w.PutIf(" ORDER BY ", node.order_by());
  w.PutIf(" POOL ", node.pool());
  w.PutIf(" WITH OVERWRITE TBLPROPERTIES (", node.properties(), ")");
}

void Write(SqlWriter& w, const SqlConvertFormat& node) {
  w.Put("CONVERT TO ", node.format());
  w.PutIf(" TBLPROPERTIES (", node.properties(), ")");
}

void Write(SqlWriter& w, const SqlExecuteOnTable& node) {
  w.Put("EXECUTE ", node.procedure());
  w.PutIf("(", node.arguments(), ")");
}

void Write(SqlWriter& w, const SqlUpdateStatistics& node) {
  w.Put("UPDATE STATISTICS");
  w.PutIf(" FOR COLUMN ", node.column());
  w.Put(" SET (", node.properties(), ')');
  w.PutIf(" COMMENT ", node.comment());
}

void Write(SqlWriter& w, const SqlDefineElements& node) {
  w.Put(Spelling(node.word()), ' ');
  if (w.dialect().Has(Feature::kStandardTables)) {
    return w.Put("COLUMN ", node.if_not_exists() ? "IF NOT EXISTS " : "", node.elements());
  }
  if (!w.dialect().Has(Feature::kConnectorTables)) {
    w.Put("COLUMNS ");
  } else if (node.elements().size() == 1) {
    return w.Put(node.elements());
  }
  w.PutBlock(node.elements().nodes());
  w.PutWord(Spelling(node.behavior()));
}

void Write(SqlWriter& w, const SqlDropColumns& node) {
  const std::string_view if_exists = node.if_exists() ? "IF EXISTS " : "";
  if (w.dialect().Has(Feature::kStandardTables)) {
    w.Put("DROP COLUMN ", if_exists, node.columns());
    return w.PutWord(Spelling(node.behavior()));
  }
  w.Put(w.dialect().Has(Feature::kConnectorTables) ? "DROP " : "DROP COLUMNS ", if_exists);
  w.Put('(', node.columns(), ')');
}

void Write(SqlWriter& w, const SqlRenameColumn& node) {
  w.Put(w.dialect().Has(Feature::kConnectorTables) ? "RENAME " : "RENAME COLUMN ");
  w.Put(node.old_name(), " TO ", node.new_name());
}

void Write(SqlWriter& w, const SqlRedefineColumn& node) {
  w.Put("CHANGE COLUMN ", node.old_name(), ' ', node.column());
  w.PutWord(Spelling(node.behavior()));
}

void Write(SqlWriter& w, const SqlAlterColumns& node) { w.Put("ALTER COLUMN ", node.changes()); }

void Write(SqlWriter& w, const SqlColumnChange& node) {
  w.Put(node.column());
  w.PutWord(Spelling(node.word()));
  w.PutIf(" ", node.value());
  w.PutIf(" USING ", node.conversion());
}

void Write(SqlWriter& w, const SqlAddConstraint& node) { w.Put("ADD ", node.constraint()); }

void Write(SqlWriter& w, const SqlDropConstraint& node) {
  w.Put("DROP CONSTRAINT ", node.if_exists() ? "IF EXISTS " : "", node.name());
  w.PutWord(Spelling(node.behavior()));
}

void Write(SqlWriter& w, const SqlRenameConstraint& node) {
  w.Put("RENAME CONSTRAINT ", node.old_name(), " TO ", node.new_name());
}

void Write(SqlWriter& w, const SqlAddPartitions& node) {
  w.Put(node.if_not_exists() ? "ADD IF NOT EXISTS" : "ADD");
  w.PutSpaced(" ", node.partitions().nodes());
}

void Write(SqlWriter& w, const SqlNewPartition& node) {
  w.Put(node.spec());
  w.PutIf(" LOCATION ", node.location());
  w.PutIf(" WITH (", node.options(), ")");
}

void Write(SqlWriter& w, const SqlDropPartitions& node) {
  w.Put(node.if_exists() ? "DROP IF EXISTS " : "DROP ", node.partitions());
  if (node.purge()) w.Put(" PURGE");
  w.PutIf(" ", node.replication());
}

void Write(SqlWriter& w, const SqlPartitionAction& node) {
  w.Put(Spelling(node.word()));
  w.PutSpaced(" ", node.partitions().nodes());
  w.PutIf(" WITH TABLE ", node.other_table());
}

void Write(SqlWriter& w, const SqlRedefinePartitionColumn& node) {
  w.Put("PARTITION COLUMN (", node.column(), ')');
}

void Write(SqlWriter& w, const SqlSetPartitioning& node) {
  w.Put("SET PARTITION SPEC (", node.partitioning(), ')');
}

}  // namespace aragonite
