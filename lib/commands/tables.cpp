#include "rel/operations/tables.h"

#include <utility>

#include "base/failure.h"
#include "commands/run.h"

namespace aragonite {
namespace {

const Table* Find(const Catalog& catalog, const TableName& name) {
  return catalog.FindTable(name.catalog, name.database, name.name);
}

}  // namespace

void Run(CommandContext& cx, const CreateTableCommand& command) {
  Catalog& catalog = cx.environment.catalog;
  const TableName& name = command.table.name;
  if (!catalog.HasDatabase(name.catalog, name.database)) {
    Fail("SCHEMA_NOT_FOUND", command.span, "there is no database ", Quoted(name.database));
  }
  if (Find(catalog, name) == nullptr) {
    catalog.PutTable(command.table);
  } else if (!command.if_not_exists) {
    Fail("TABLE_OR_VIEW_ALREADY_EXISTS", command.span, "there is a table ", Quoted(name.name),
         " already");
  }
}

void Run(CommandContext& cx, const AddConstraintCommand& command) {
  TableDefinition definition = Find(cx.environment.catalog, command.table)->definition();
  definition.constraints.push_back(command.constraint);
  cx.environment.catalog.PutTable(std::move(definition));
}

}  // namespace aragonite
