#pragma once

// What ${name} stands for. Only the settings are asked, never the process's environment: env:HOME
// and system:user.name are variables like any other, which the host may define.

#include <optional>
#include <string_view>

#include "dialect/settings.h"

namespace aragonite {

// `name` is what stands between the braces, with its prefix if it has one.
std::optional<std::string_view> FindVariable(const Settings& settings, std::string_view name);

// Whether a reference without a value becomes nothing. Otherwise it stays as it is.
bool IsDroppedIfUnset(const Dialect& dialect, std::string_view name);

}  // namespace aragonite
