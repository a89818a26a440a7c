#include "converter/command.h"

#include "base/failure.h"

namespace aragonite {
namespace {

const Operation* ConvertSet(Validator& cx, const SqlSetOption& statement) {
  if (statement.value() == nullptr) FailNotImplemented(statement.span(), "listing settings");
  if (statement.local()) FailNotImplemented(statement.span(), "SET LOCAL");
  auto* command = NewOperation<SetCommand>(cx.arena, statement.span());
  command->key = statement.key()->text();
  command->value = statement.value()->text();
  return command;
}

const Operation* ConvertReset(Validator& cx, const SqlResetOptions& statement) {
  auto* command = NewOperation<ResetCommand>(cx.arena, statement.span());
  for (const SqlLiteral* key : statement.keys()) command->keys.emplace_back(key->text());
  return command;
}

}  // namespace

const Operation* ConvertCommand(Validator& cx, const SqlNode& statement) {
  switch (statement.kind()) {
    case SqlKind::kCreateTable:
      return ConvertCreateTable(cx, statement.As<SqlCreateTable>());
    case SqlKind::kAlterTable:
      return ConvertAlterTable(cx, statement.As<SqlAlterTable>());
    case SqlKind::kSetOption:
      return ConvertSet(cx, statement.As<SqlSetOption>());
    case SqlKind::kResetOptions:
      return ConvertReset(cx, statement.As<SqlResetOptions>());
    default:
      FailNotImplemented(statement.span(), Concat("validating ", KindName(statement.kind())));
  }
}

}  // namespace aragonite
