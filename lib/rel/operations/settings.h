#pragma once

#include <string>
#include <vector>

#include "rel/operation.h"

namespace aragonite {

struct SetCommand : OperationOf<OperationKind::kSet> {
  std::string key;
  std::string value;
};

struct ResetCommand : OperationOf<OperationKind::kReset> {
  // None for all.
  std::vector<std::string> keys;
};

}  // namespace aragonite
