#pragma once

#include <string_view>
#include <vector>

#include "catalog/partitions.h"
#include "validator/validator.h"

// PARTITION (...) in DDL.
namespace aragonite {

void RefuseUnpartitioned(const TableDefinition& table, std::string_view error_class,
                         SourceSpan span);

// The partition that `spec` names, which must give every partition column a value.
PartitionValues ResolveWholePartition(Validator& cx, const TableDefinition& table,
                                      const SqlPartitionSpec& spec);

// As ResolveWholePartition, but refuses a partition that is known not to exist.
Partition ResolvePartition(Validator& cx, const TableDefinition& table,
                           const SqlPartitionSpec& spec);

// The listed partitions that `spec` selects; it may leave columns out.
std::vector<const Partition*> SelectPartitions(Validator& cx, const TableDefinition& table,
                                               const SqlPartitionSpec& spec);

// Refuses a `spec` that is known to select nothing.
void CheckPartitionExists(Validator& cx, const TableDefinition& table, const SqlPartitionSpec& spec,
                          bool may_be_partial);

}  // namespace aragonite
