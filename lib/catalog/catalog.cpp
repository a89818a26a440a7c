#include "catalog/catalog.h"

#include <array>
#include <utility>

#include "base/failure.h"
#include "catalog/persistent_map.h"

namespace aragonite {
namespace {

using TableMap = PersistentMap<std::shared_ptr<const Table>>;
using DatabaseMap = PersistentMap<TableMap>;

// The names under which a table's statistics may be set, longest first.
std::array<std::string, 3> StatisticsKeysOf(const TableName& name) {
  return {FoldCase(Concat(name.catalog, '.', name.database, '.', name.name)),
          FoldCase(Concat(name.database, '.', name.name)), FoldCase(name.name)};
}

}  // namespace

struct Catalog::Contents {
  static const Contents& Of(const Catalog& catalog) {
    static const Contents kEmpty;
    return catalog.contents_ != nullptr ? *catalog.contents_ : kEmpty;
  }

  [[nodiscard]] const TableMap* FindDatabase(std::string_view catalog,
                                             std::string_view database) const {
    const DatabaseMap* databases = catalogs.Find(catalog);
    return databases != nullptr ? databases->Find(database) : nullptr;
  }

  void PutDatabase(std::string_view catalog, std::string_view database, TableMap tables) {
    DatabaseMap databases = catalogs.Get(catalog);
    databases.Put(database, std::move(tables));
    catalogs.Put(catalog, std::move(databases));
  }

  void PutTable(TableDefinition definition) {
    const TableMap* database = FindDatabase(definition.name.catalog, definition.name.database);
    if (database == nullptr) FailInternal("a table was put into a database that does not exist");
    std::shared_ptr<const TableStatistics> best;
    for (const std::string& key : StatisticsKeysOf(definition.name)) {
      if (best == nullptr) best = statistics.Get(key);
    }
    const auto table = std::make_shared<const Table>(std::move(definition), std::move(best));
    TableMap tables = *database;
    tables.Put(table->name().name, table);
    PutDatabase(table->name().catalog, table->name().database, std::move(tables));
  }

  void Index(const TableName& name) {
    const std::string exact = Concat(name.catalog, '\0', name.database, '\0', name.name);
    for (const std::string& key : StatisticsKeysOf(name)) {
      PersistentMap<TableName> names = tables_by_statistics_key.Get(key);
      names.Put(exact, name);
      tables_by_statistics_key.Put(key, std::move(names));
    }
  }

  PersistentMap<DatabaseMap> catalogs;
  PersistentMap<std::shared_ptr<const TableStatistics>> statistics;
  // So that setting statistics does not search every table.
  PersistentMap<PersistentMap<TableName>> tables_by_statistics_key;
};

bool Catalog::HasCatalog(std::string_view catalog) const {
  return Contents::Of(*this).catalogs.Find(catalog) != nullptr;
}

bool Catalog::HasDatabase(std::string_view catalog, std::string_view database) const {
  return Contents::Of(*this).FindDatabase(catalog, database) != nullptr;
}

const Table* Catalog::FindTable(std::string_view catalog, std::string_view database,
                                std::string_view name) const {
  const TableMap* tables = Contents::Of(*this).FindDatabase(catalog, database);
  const std::shared_ptr<const Table>* table = tables != nullptr ? tables->Find(name) : nullptr;
  return table != nullptr ? table->get() : nullptr;
}

std::vector<const Table*> Catalog::Tables(std::string_view catalog,
                                          std::string_view database) const {
  std::vector<const Table*> list;
  if (const TableMap* tables = Contents::Of(*this).FindDatabase(catalog, database)) {
    tables->ForEachValue([&](const auto& table) { list.push_back(table.get()); });
  }
  return list;
}

void Catalog::AddDatabase(std::string_view catalog, std::string_view database) {
  if (HasDatabase(catalog, database)) return;
  auto next = std::make_shared<Contents>(Contents::Of(*this));
  next->PutDatabase(catalog, database, {});
  contents_ = std::move(next);
}

void Catalog::PutTable(TableDefinition definition) {
  auto next = std::make_shared<Contents>(Contents::Of(*this));
  const TableName& name = definition.name;
  if (FindTable(name.catalog, name.database, name.name) == nullptr) next->Index(name);
  next->PutTable(std::move(definition));
  contents_ = std::move(next);
}

void Catalog::SetStatistics(std::string_view table,
                            std::shared_ptr<const TableStatistics> statistics) {
  auto next = std::make_shared<Contents>(Contents::Of(*this));
  const std::string key = FoldCase(table);
  next->statistics.Put(key, std::move(statistics));
  next->tables_by_statistics_key.Get(key).ForEachValue([&](const TableName& name) {
    next->PutTable(FindTable(name.catalog, name.database, name.name)->definition());
  });
  contents_ = std::move(next);
}

}  // namespace aragonite
