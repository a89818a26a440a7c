#pragma once

#include <vector>

#include "aragonite/catalog/table.h"
#include "rel/operation.h"

namespace aragonite {

template <OperationKind kOwnKind>
struct CreationOf : OperationOf<kOwnKind> {
  TableDefinition table;
  bool if_not_exists = false;
  // Whether it takes the place of a table, or a view, of its name.
  bool replace = false;
};

// A table with Hive's storage, or with none.
struct CreateTableCommand : CreationOf<OperationKind::kCreateTable> {};
// A table of a provider.
struct CreateDataSourceTableCommand : CreationOf<OperationKind::kCreateDataSourceTable> {};
// CREATE TABLE AS: carrying it out makes the table, and its plan fills it.
struct CreateDataSourceTableAsSelectCommand
    : CreationOf<OperationKind::kCreateDataSourceTableAsSelect> {};
struct CreateHiveTableAsSelectCommand : CreationOf<OperationKind::kCreateHiveTableAsSelect> {};
struct CreateViewCommand : CreationOf<OperationKind::kCreateView> {};

struct TableChange {
  TableName name;
  // It may have another name.
  TableDefinition definition;
};

// Of tables or views; one that is not there, after IF EXISTS, has no change.
struct AlterTableCommand : OperationOf<OperationKind::kAlterTable> {
  std::vector<TableChange> changes;
};

struct DropTableCommand : OperationOf<OperationKind::kDropTable> {
  // The tables and views that exist, with those that CASCADE adds.
  std::vector<TableName> names;
};

// Work on rows, caches or resources, which leaves the catalog as it is: TRUNCATE, ANALYZE, CACHE.
struct MaintenanceCommand : OperationOf<OperationKind::kMaintenance> {};

}  // namespace aragonite
