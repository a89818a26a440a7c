#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rel/operation.h"

namespace aragonite {

struct SetCommand : OperationOf<OperationKind::kSet> {
  std::string key;
  std::string value;
};

struct ShowSettingsCommand : OperationOf<OperationKind::kShowSettings> {
  // Without one, all that have been set.
  std::optional<std::string> key;
};

struct ResetCommand : OperationOf<OperationKind::kReset> {
  // None for all.
  std::vector<std::string> keys;
};

}  // namespace aragonite
