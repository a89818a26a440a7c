#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "aragonite/catalog/table.h"
#include "aragonite/types/value.h"

namespace aragonite {

// What a sink does, and the columns that it is given.
enum class WriteMode : uint8_t {
  // These take a value for each column of the table.
  kAppend,
  // First empties the partitions that match `static_partition`: with none, the whole table.
  kOverwrite,
  // First empties the partitions that get a row.
  kOverwriteWrittenPartitions,
  // Writes nothing if `static_partition` exists.
  kCreatePartition,

  // These take a whole row as it was read, and change one row that equals it. A row that would be
  // changed twice by one statement is an error.
  kDelete,
  // The row is followed by a new value for each of `assigned`.
  kUpdate,

  // Replaces the files in `path`; `table` describes them, and has no name.
  kDirectory,
  // These take no rows: they move the files in `path` into the table.
  kLoad,
  kLoadOverwrite,
};

struct PartitionValue {
  uint32_t position = 0;
  // Of the column's type.
  Value value;
};

// Where a RelWrite puts its rows. Values come with the types of their columns, CHAR and VARCHAR as
// strings; the sink pads a CHAR and enforces lengths, NOT NULL and constraints. A statement's sinks
// all read the tables as they were before it, and take effect together.
struct WriteTarget {
  WriteMode mode = WriteMode::kAppend;
  const TableDefinition* table = nullptr;
  std::span<const PartitionValue> static_partition = {};
  // Positions in the table.
  std::span<const uint32_t> assigned = {};
  std::string_view path = {};
  // The path is on the client's machine.
  bool local = false;
  // For the data source, for this write alone.
  PropertyList options = {};
  // What plans show of it.
  std::string_view description = {};
};

}  // namespace aragonite
