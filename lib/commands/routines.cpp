// Variables and functions. Their statements were checked in full when they were converted.

#include "commands/inspection/name_pattern.h"
#include "commands/run.h"
#include "rel/operations/functions.h"
#include "rel/operations/variables.h"

namespace aragonite {

void Run(CommandContext& cx, const ChangeVariablesCommand& command) {
  for (const auto& [name, variable] : command.changes) {
    cx.environment.catalog.PutVariable(name, variable);
  }
}

void Run(CommandContext& cx, const ChangeFunctionCommand& command) {
  if (!command.name.name.empty()) cx.environment.catalog.PutRoutine(command.name, command.routine);
}

void Run(CommandContext& cx, const ListFunctionsCommand& command) {
  const NamePattern pattern(command.pattern.value_or("*"));
  for (const std::string_view line : command.lines) {
    if (!command.pattern || pattern.Matches(line.substr(line.rfind('.') + 1)))
      cx.AddRow({cx.Text(line)});
  }
}

}  // namespace aragonite
