#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aragonite/catalog/table.h"

// The partitions that a table lists.
namespace aragonite {

// One for each partition column, as text; nothing for NULL.
using PartitionValues = std::vector<std::optional<std::string>>;

// How a path spells NULL.
inline constexpr std::string_view kNullPartitionValue = "__HIVE_DEFAULT_PARTITION__";

// Null if it is not listed.
const Partition* FindPartition(const TableDefinition& table, const PartitionValues& values);

// Adds or replaces it.
void PutPartition(TableDefinition& table, Partition partition);

// "day=2024-01-31/shop=a%2Fb"
std::string PartitionPath(const TableDefinition& table, const PartitionValues& values);

}  // namespace aragonite
