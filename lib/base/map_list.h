#pragma once

#include <span>

#include "aragonite/base/arena.h"

namespace aragonite {

// `items` with `map` applied to each, in order. If none changes it is `items` itself, and nothing
// is allocated.
template <typename T, typename Map>
std::span<const T> MapList(Arena& arena, std::span<const T> items, Map map) {
  std::span<T> copy;
  for (size_t i = 0; i < items.size(); ++i) {
    const T mapped = map(items[i]);
    if (mapped == items[i]) continue;
    if (copy.empty()) copy = arena.Copy(items);
    copy[i] = mapped;
  }
  return copy.empty() ? items : copy;
}

}  // namespace aragonite
