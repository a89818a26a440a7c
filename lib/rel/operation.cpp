#include "rel/operation.h"

#include "base/concat.h"

namespace aragonite {
namespace {

std::string Format(const TableName& name) {
  return Concat(name.catalog, '.', name.database, '.', name.name);
}

std::string Format(const TableDefinition& table) {
  std::string text = Concat(Format(table.name), " [");
  Separator comma(", ");
  for (const Column& column : table.columns) {
    Append(text, comma(), column.name, ": ", FormatType(column.type),
           column.nullable ? "" : " not null");
  }
  return text + "]";
}

}  // namespace

Outline OutlineOperation(const Operation& operation) {
  switch (operation.kind) {
    case OperationKind::kCreateTable:
      return {{.name = "CreateTableCommand",
               .details = Format(operation.As<CreateTableCommand>().table)}};
    case OperationKind::kAddConstraint: {
      const auto& command = operation.As<AddConstraintCommand>();
      return {{.name = "AddConstraintCommand",
               .details = Concat(Format(command.table), ", ", command.constraint.name)}};
    }
    case OperationKind::kSet: {
      const auto& command = operation.As<SetCommand>();
      return {{.name = "SetCommand", .details = Concat(command.key, " = ", command.value)}};
    }
    case OperationKind::kReset: {
      std::string keys;
      Separator comma(", ");
      for (const std::string& key : operation.As<ResetCommand>().keys) Append(keys, comma(), key);
      return {{.name = "ResetCommand", .details = keys}};
    }
  }
  return {};
}

}  // namespace aragonite
