#include "catalog/catalog.h"

#include <gtest/gtest.h>

#include <map>
#include <random>

#include "aragonite/catalog/statistics.h"
#include "base/failure.h"

namespace aragonite {
namespace {

TableDefinition Define(std::string database, std::string name, std::string provider = "") {
  return {.name = {"main", std::move(database), std::move(name)},
          .columns = {{"id", TypeKind::kInt}, {"Price", TypeKind::kDouble}},
          .provider = std::move(provider)};
}

std::shared_ptr<const TableStatistics> Rows(double rows) {
  return std::make_shared<const TableStatistics>(
      TableStatistics{rows, {{"PRICE", 5}, {"gone", 1}}});
}

TEST(Catalog, StartsEmptyAndKeepsADatabaseThatIsAddedAgain) {
  Catalog catalog;
  EXPECT_FALSE(catalog.HasCatalog("main"));
  EXPECT_EQ(catalog.FindTable("main", "db", "t"), nullptr);
  EXPECT_THROW(catalog.PutTable(Define("db", "t")), Failure);
  catalog.AddDatabase("main", "db");
  catalog.PutTable(Define("db", "t"));
  catalog.AddDatabase("main", "db");
  EXPECT_TRUE(catalog.HasCatalog("main"));
  EXPECT_FALSE(catalog.HasDatabase("main", "DB"));
  EXPECT_NE(catalog.FindTable("main", "db", "t"), nullptr);
}

TEST(Catalog, EverySnapshotStaysAsItWas) {
  using Model = std::map<std::string, std::string>;
  std::mt19937 random(1);
  Catalog catalog;
  catalog.AddDatabase("main", "db");
  Model model;
  std::vector<std::pair<Catalog, Model>> snapshots;
  for (int step = 0; step < 400; ++step) {
    if (step % 20 == 0) snapshots.emplace_back(catalog, model);
    const std::string name = Concat('t', random() % 200);
    model[name] = Concat(step);
    catalog.PutTable(Define("db", name, model[name]));
  }
  for (const auto& [snapshot, expected] : snapshots) {
    const std::vector<const Table*> tables = snapshot.Tables("main", "db");
    ASSERT_EQ(tables.size(), expected.size());
    auto table = tables.begin();
    for (const auto& [name, provider] : expected) {
      EXPECT_EQ(snapshot.FindTable("main", "db", name), *table);
      EXPECT_EQ((*table++)->definition().provider, provider);
    }
  }
}

TEST(Catalog, StatisticsGoByTheLongestNameToTablesOldAndNew) {
  Catalog catalog;
  for (const char* database : {"a", "b", "c"}) catalog.AddDatabase("main", database);
  catalog.PutTable(Define("a", "Été"));
  catalog.PutTable(Define("b", "été"));
  const Catalog before = catalog;
  catalog.SetStatistics("B.été", Rows(2));
  catalog.SetStatistics("ÉTÉ", Rows(1));
  catalog.PutTable(Define("c", "été"));

  EXPECT_EQ(before.FindTable("main", "a", "Été")->statistics(), nullptr);
  EXPECT_EQ(catalog.FindTable("main", "a", "Été")->statistics()->rows, 1);
  EXPECT_EQ(catalog.FindTable("main", "b", "été")->statistics()->rows, 2);
  const Table& created_later = *catalog.FindTable("main", "c", "été");
  EXPECT_EQ(created_later.statistics()->rows, 1);
  EXPECT_EQ(created_later.column_statistics(0), nullptr);
  EXPECT_EQ(created_later.column_statistics(1)->distinct, 5);
}

TEST(Table, FindsColumnsAndOwnsItsTypes) {
  auto arena = std::make_unique<Arena>();
  TableDefinition definition = Define("db", "t");
  definition.columns.push_back({"tags", DataType::Array(*arena, TypeKind::kString)});
  const Field* borrowed = definition.columns[2].type.fields().data();
  const Table table(std::move(definition), nullptr);
  EXPECT_NE(table.fields()[2].type.fields().data(), borrowed);
  arena.reset();

  EXPECT_EQ(FormatType(table.definition().columns[2].type), "array<string>");
  EXPECT_EQ(table.FindColumn(Name("PRICE"), NameCase::kInsensitive), 1U);
  EXPECT_EQ(table.FindColumn(Name("PRICE"), NameCase::kSensitive), Table::kNoColumn);
  EXPECT_EQ(table.column_statistics(0), nullptr);
}

}  // namespace
}  // namespace aragonite
