#include "commands/run.h"

#include <utility>

#include "base/failure.h"

namespace aragonite {
namespace {

const Table* Find(const Catalog& catalog, const TableName& name) {
  return catalog.FindTable(name.catalog, name.database, name.name);
}

void CreateTable(const CreateTableCommand& command, Catalog& catalog) {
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

void AddConstraint(const AddConstraintCommand& command, Catalog& catalog) {
  TableDefinition definition = Find(catalog, command.table)->definition();
  definition.constraints.push_back(command.constraint);
  catalog.PutTable(std::move(definition));
}

void Set(const SetCommand& command, Settings& settings, std::vector<Diagnostic>& warnings) {
  if (!ApplySetting(settings, command.key, command.value)) {
    warnings.push_back(
        MakeDiagnostic("SETTING_IGNORED", command.span,
                       Concat("the setting ", Quoted(command.key), " has no effect here")));
  }
}

void Reset(const ResetCommand& command, Settings& settings) {
  if (command.keys.empty()) ResetSetting(settings, std::nullopt);
  for (const std::string& key : command.keys) ResetSetting(settings, key);
}

}  // namespace

void RunOperation(const Operation& operation, Environment& environment,
                  std::vector<Diagnostic>& warnings) {
  switch (operation.kind) {
    case OperationKind::kCreateTable:
      return CreateTable(operation.As<CreateTableCommand>(), environment.catalog);
    case OperationKind::kAddConstraint:
      return AddConstraint(operation.As<AddConstraintCommand>(), environment.catalog);
    case OperationKind::kSet:
      return Set(operation.As<SetCommand>(), environment.settings, warnings);
    case OperationKind::kReset:
      return Reset(operation.As<ResetCommand>(), environment.settings);
  }
}

}  // namespace aragonite
