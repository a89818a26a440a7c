#include "rel/operations/settings.h"

#include "base/failure.h"
#include "commands/run.h"

namespace aragonite {

void Run(CommandContext& cx, const SetCommand& command) {
  if (!ApplySetting(cx.environment.settings, command.key, command.value)) {
    cx.warnings.push_back(
        MakeDiagnostic("SETTING_IGNORED", command.span,
                       Concat("the setting ", Quoted(command.key), " has no effect here")));
  }
}

void Run(CommandContext& cx, const ResetCommand& command) {
  if (command.keys.empty()) ResetSetting(cx.environment.settings, std::nullopt);
  for (const std::string& key : command.keys) ResetSetting(cx.environment.settings, key);
}

}  // namespace aragonite
