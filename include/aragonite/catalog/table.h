#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "aragonite/base/name.h"
#include "aragonite/types/data_type.h"

namespace aragonite {

struct ColumnStatistics;
struct TableStatistics;

// In lower case, unless names are case-sensitive.
struct TableName {
  std::string catalog;
  std::string database;
  std::string name;

  bool operator==(const TableName&) const = default;
};

struct Column {
  std::string name;
  DataType type;
  bool nullable = true;
  std::optional<std::string> comment = {};
};

enum class ConstraintKind : uint8_t { kPrimaryKey, kUnique, kForeignKey };

struct Constraint {
  std::string name;
  ConstraintKind kind = ConstraintKind::kPrimaryKey;
  // Positions in the table.
  std::vector<uint32_t> columns = {};
  // Of a foreign key.
  TableName referenced_table = {};
  std::vector<std::string> referenced_columns = {};
  // Whether a rewrite may count on it. Estimates use every constraint.
  bool rely = false;
};

struct TableDefinition {
  TableName name;
  std::vector<Column> columns = {};
  std::vector<Constraint> constraints = {};
  // The data source: "parquet". May be empty.
  std::string provider = {};
};

// An immutable entry of a catalog.
class Table {
 public:
  static constexpr uint32_t kNoColumn = UINT32_MAX;

  // Copies the nested types of `definition`. `statistics` may be null.
  Table(TableDefinition definition, std::shared_ptr<const TableStatistics> statistics);
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  ~Table();

  [[nodiscard]] const TableDefinition& definition() const { return definition_; }
  [[nodiscard]] const TableName& name() const { return definition_.name; }

  // The columns again, with hashed names.
  [[nodiscard]] std::span<const Field> fields() const { return fields_; }
  // A position, or kNoColumn. It takes constant time.
  [[nodiscard]] uint32_t FindColumn(Name name, NameCase name_case) const;

  // Null where there are none.
  [[nodiscard]] const TableStatistics* statistics() const { return statistics_.get(); }
  [[nodiscard]] const ColumnStatistics* column_statistics(uint32_t position) const;

 private:
  struct Lookup;

  TableDefinition definition_;
  std::shared_ptr<const TableStatistics> statistics_;
  Arena arena_;
  std::span<const Field> fields_;
  const Lookup* lookup_ = nullptr;
};

}  // namespace aragonite
