// SET and RESET.

#include "rel/operations/settings.h"

#include "base/failure.h"
#include "converter/command.h"

namespace aragonite {

const Operation* Convert(Converter& cx, const SqlSetOption& statement) {
  if (statement.value() == nullptr) FailNotImplemented(statement.span(), "listing settings");
  if (statement.local()) FailNotImplemented(statement.span(), "SET LOCAL");
  auto* command = NewOperation<SetCommand>(cx.arena, statement.span());
  command->key = statement.key()->text();
  command->value = statement.value()->text();
  command->details = Concat(command->key, " = ", command->value);
  return command;
}

const Operation* Convert(Converter& cx, const SqlResetOptions& statement) {
  auto* command = NewOperation<ResetCommand>(cx.arena, statement.span());
  Separator comma(", ");
  for (const SqlLiteral* key : statement.keys()) {
    command->keys.emplace_back(key->text());
    Append(command->details, comma(), key->text());
  }
  return command;
}

}  // namespace aragonite
