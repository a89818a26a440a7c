#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "catalog/catalog.h"
#include "rel/operation.h"

namespace aragonite {

enum class CatalogListing : uint8_t {
  kCatalogs,
  kDatabases,
  kCurrentDatabase,
  kTables,
  kTablesWithKinds,
  kTablesWithDetails,
  kViews,
};

struct ShowCatalogCommand : OperationOf<OperationKind::kShowCatalog> {
  CatalogListing listing = CatalogListing::kCatalogs;
  // Where to look. A list of databases has no catalog if it is that of a database's own.
  std::string catalog;
  std::string database;
  // Regular expressions between bars, in which * is any text.
  std::string pattern = "*";
};

enum class TableListing : uint8_t {
  kColumns,
  kSortedColumns,
  kPartitions,
  kPartitionDetails,
  kProperties,
  kCreateStatement,
  kCreateStatementWithSerde,
};

struct ShowTableCommand : OperationOf<OperationKind::kShowTable> {
  TableListing listing = TableListing::kColumns;
  TableDefinition table;
  // Those that the statement selects.
  std::vector<Partition> partitions;
  // Of the columns, as ShowCatalogCommand's.
  std::string pattern = "*";
  // The one property to show.
  std::optional<std::string> key;
};

// Of a table, a view or a query.
struct DescribeTableCommand : OperationOf<OperationKind::kDescribeTable> {
  TableDefinition table;
  std::optional<Partition> partition;
  // The one column to describe.
  std::optional<Column> column;
  bool extended = false;
  bool as_json = false;
};

struct DescribeDatabaseCommand : OperationOf<OperationKind::kDescribeDatabase> {
  DatabaseDefinition database;
  bool extended = false;
};

}  // namespace aragonite
