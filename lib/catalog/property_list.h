#pragma once

#include <optional>
#include <string_view>

#include "aragonite/catalog/table.h"

namespace aragonite {

std::optional<std::string_view> FindProperty(const PropertyList& list, std::string_view key);

// A key that is there already keeps its place.
void SetProperty(PropertyList& list, std::string_view key, std::string_view value);

// Returns whether the key was there.
bool EraseProperty(PropertyList& list, std::string_view key);

}  // namespace aragonite
