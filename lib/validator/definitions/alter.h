#pragma once

#include <vector>

#include "validator/validator.h"

namespace aragonite {

// An ALTER TABLE or ALTER VIEW under way.
struct TableAlteration {
  // As the actions so far have left it.
  TableDefinition table;
  // The PARTITION before the action; may be null.
  const SqlPartitionSpec* partition = nullptr;
  // Other tables that the actions have changed.
  std::vector<TableDefinition> others = {};
};

// Checks one action and carries it out on the copy.
void AlterTable(Validator& cx, TableAlteration& alteration, const SqlNode& action);

// The parts of AlterTable that have files of their own. Each returns whether the action is its own.
bool AlterColumns(Validator& cx, TableDefinition& table, const SqlNode& action);
bool AlterPartitions(Validator& cx, TableAlteration& alteration, const SqlNode& action);

}  // namespace aragonite
