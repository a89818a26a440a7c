#pragma once

#include <optional>
#include <span>

#include "rel/properties.h"

namespace aragonite {

// Where an operator keeps the properties that have been asked for.
struct DerivedProperties {
  static DerivedProperties& Of(Arena& arena, const RelNode* node) {
    if (node->derived_ == nullptr) node->derived_ = arena.New<DerivedProperties>();
    return *node->derived_;
  }

  std::optional<ColumnSet> not_null;
  std::optional<std::span<const ColumnSet>> keys;
  std::optional<RowBounds> rows;
};

}  // namespace aragonite
