#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "aragonite/catalog/table.h"

namespace aragonite {

// A snapshot of catalogs, their databases and their tables. Copying it takes constant time, and a
// change to a copy takes logarithmic time and leaves the original as it was, so a statement holds
// one while DDL makes the next. Names match exactly: callers fold their case.
class Catalog {
 public:
  [[nodiscard]] bool HasCatalog(std::string_view catalog) const;
  [[nodiscard]] bool HasDatabase(std::string_view catalog, std::string_view database) const;
  // Null if there is none. It lives as long as any snapshot that has it.
  [[nodiscard]] const Table* FindTable(std::string_view catalog, std::string_view database,
                                       std::string_view name) const;
  // Sorted.
  [[nodiscard]] std::vector<const Table*> Tables(std::string_view catalog,
                                                 std::string_view database) const;

  // Adds its catalog too, if that is new.
  void AddDatabase(std::string_view catalog, std::string_view database);
  // Adds or replaces a table of an existing database, with the statistics set for its name.
  void PutTable(TableDefinition definition);
  // See Session::SetStatistics. Tables and columns match whatever their case.
  void SetStatistics(std::string_view table, std::shared_ptr<const TableStatistics> statistics);

 private:
  struct Contents;

  std::shared_ptr<const Contents> contents_;
};

}  // namespace aragonite
