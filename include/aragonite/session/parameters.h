#pragma once

#include <optional>
#include <string_view>

#include "aragonite/types/data_type.h"
#include "aragonite/types/value.h"

namespace aragonite {

// What the markers `:name`, or the marker `?` at its position, stand for.
struct ParameterBinding {
  // Empty for `?`.
  std::string_view name = {};
  DataType type = {};
  // Without one, the plan calls `parameter(n)` for the n-th binding, which the engine supplies.
  std::optional<Value> value = {};
};

}  // namespace aragonite
