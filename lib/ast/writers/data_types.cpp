#include "ast/sql_writer.h"

namespace aragonite {
namespace {

std::string_view SpellingIn(const Dialect& dialect, TypeWord word) {
  if (word == TypeWord::kTimestampLtz && dialect.Has(Feature::kLocalTimeZones)) {
    return "TIMESTAMP WITH LOCAL TIME ZONE";
  }
  if (!dialect.Has(Feature::kPostgresTypeNames)) return Spelling(word);
  switch (word) {
    case TypeWord::kFloat:
      return "REAL";
    case TypeWord::kDouble:
      return "DOUBLE PRECISION";
    case TypeWord::kString:
      return "TEXT";
    case TypeWord::kBytes:
      return "BYTEA";
    default:
      return Spelling(word);
  }
}

}  // namespace

void WriteIntervalUnits(SqlWriter& w, TimeUnit unit, SqlListView<SqlLiteral> precision,
                        TimeUnit to_unit, const SqlLiteral* to_precision) {
  w.Put(Spelling(unit));
  w.PutIf("(", precision, ")");
  if (to_unit != TimeUnit::kNone) w.Put(" TO ", Spelling(to_unit));
  w.PutIf("(", to_precision, ")");
}

void Write(SqlWriter& w, const SqlSimpleType& node) {
  const std::string_view words = SpellingIn(w.dialect(), node.word());
  // A precision stands before the time zone.
  const size_t zone = std::min(words.find(" WITH "), words.size());
  w.Put(words.substr(0, zone));
  w.PutIf("", node.name());
  w.PutIf("(", node.parameters(), ")");
  w.Put(words.substr(zone));
}

void Write(SqlWriter& w, const SqlIntervalType& node) {
  w.Put("INTERVAL ");
  WriteIntervalUnits(w, node.unit(), node.precision(), node.to_unit(), node.to_precision());
}

void Write(SqlWriter& w, const SqlTextType& node) {
  w.Put(node.type());
  w.PutIf(" CHARACTER SET ", node.charset());
  w.PutIf(" COLLATE ", node.collation());
}

void Write(SqlWriter& w, const SqlSpatialType& node) {
  w.Put(node.is_geography() ? "GEOGRAPHY(" : "GEOMETRY(");
  node.srid() == nullptr ? w.Put("ANY)") : w.Put(*node.srid(), ')');
}

void Write(SqlWriter& w, const SqlNotNullType& node) { w.Put(node.type(), " NOT NULL"); }

void Write(SqlWriter& w, const SqlArrayType& node) {
  if (w.dialect().Has(Feature::kPostgresTypeNames)) return w.Put(node.element(), "[]");
  w.Put("ARRAY<", node.element(), '>');
}

void Write(SqlWriter& w, const SqlMultisetType& node) { w.Put("MULTISET<", node.element(), '>'); }

void Write(SqlWriter& w, const SqlMapType& node) {
  w.Put("MAP<", node.key(), ", ", node.value(), '>');
}

void Write(SqlWriter& w, const SqlUnionType& node) {
  w.Put("UNIONTYPE<", node.alternatives(), '>');
}

void Write(SqlWriter& w, const SqlRawType& node) {
  w.Put("RAW(", node.class_name(), ", ", node.snapshot(), ')');
}

void Write(SqlWriter& w, const SqlStructuredType& node) {
  w.Put("STRUCTURED<", node.class_name());
  w.PutIf(", ", node.fields());
  w.Put('>');
}

void Write(SqlWriter& w, const SqlStructType& node) {
  if (w.dialect().Has(Feature::kStructTypes)) return w.Put("STRUCT<", node.fields(), '>');
  w.Put("ROW(", node.fields(), ')');
}

void Write(SqlWriter& w, const SqlStructField& node) {
  const bool in_struct = w.dialect().Has(Feature::kStructTypes);
  w.Put(node.name(), in_struct ? ": " : " ", node.type(), node.not_null() ? " NOT NULL" : "");
  w.PutIf(in_struct ? " COMMENT " : " ", node.comment());
}

}  // namespace aragonite
