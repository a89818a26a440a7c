#include "ast/sql_printer.h"

#include "ast/sql_writer.h"

namespace aragonite {

std::string FormatSql(const SqlNode& node, const Dialect& dialect) {
  SqlWriter w(dialect, SqlWriter::Purpose::kSource);
  w.Put(node);
  return w.Take();
}

std::string DisplaySql(const SqlNode& node) {
  static const Dialect spark = Dialect::Of(DialectId::kSpark);
  SqlWriter w(spark, SqlWriter::Purpose::kDisplay);
  w.Put(node);
  return w.Take();
}

}  // namespace aragonite
