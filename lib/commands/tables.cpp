#include "rel/operations/tables.h"

#include <utility>

#include "base/failure.h"
#include "commands/run.h"
#include "commands/tables.h"

namespace aragonite {
namespace {

const Table* Find(const Catalog& catalog, const TableName& name) {
  return catalog.FindTable(name.catalog, name.database, name.name);
}

}  // namespace

bool AddTable(Catalog& catalog, const TableDefinition& table, bool if_not_exists, SourceSpan span) {
  const TableName& name = table.name;
  if (!table.is_temporary() && !catalog.HasDatabase(name.catalog, name.database)) {
    Fail("SCHEMA_NOT_FOUND", span, "there is no database ", Quoted(name.database));
  }
  if (Find(catalog, name) != nullptr) {
    if (if_not_exists) return false;
    Fail("TABLE_OR_VIEW_ALREADY_EXISTS", span, "there is a table ", Quoted(name.name), " already");
  }
  catalog.PutTable(table);
  return true;
}

void Run(CommandContext& cx, const CreateTableCommand& command) {
  AddTable(cx.environment.catalog, command.table, command.if_not_exists, command.span);
}

void Run(CommandContext& cx, const AddConstraintCommand& command) {
  TableDefinition definition = Find(cx.environment.catalog, command.table)->definition();
  definition.constraints.push_back(command.constraint);
  cx.environment.catalog.PutTable(std::move(definition));
}

}  // namespace aragonite
