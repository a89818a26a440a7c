#pragma once

#include "aragonite/catalog/table.h"
#include "rel/operation.h"

namespace aragonite {

struct CreateTableCommand : OperationOf<OperationKind::kCreateTable> {
  TableDefinition table;
  bool if_not_exists = false;
};

struct AddConstraintCommand : OperationOf<OperationKind::kAddConstraint> {
  TableName table;
  Constraint constraint;
};

}  // namespace aragonite
