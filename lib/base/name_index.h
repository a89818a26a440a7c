#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "aragonite/base/arena.h"
#include "aragonite/base/name.h"

namespace aragonite {

// Finds positions in a list of names by hash. The list stays with the caller, who compares each
// candidate:
//   for (uint32_t i = index.First(name); i != NameIndex::kEnd; i = index.Next(i)) ...
class NameIndex {
 public:
  static constexpr uint32_t kEnd = UINT32_MAX;

  NameIndex() = default;

  // `name_at(i)` gives the Name at position i.
  template <typename NameAt>
  NameIndex(Arena& arena, size_t count, NameAt name_at)
      : mask_(std::bit_ceil(static_cast<uint32_t>(count * 2 + 1)) - 1),
        heads_(arena.AllocateArray<uint32_t>(mask_ + 1)),
        next_(arena.AllocateArray<uint32_t>(count)) {
    std::memset(heads_, 0xFF, (mask_ + 1) * sizeof(uint32_t));
    for (auto i = static_cast<uint32_t>(count); i-- > 0;) {
      next_[i] = std::exchange(heads_[name_at(i).hash() & mask_], i);
    }
  }

  [[nodiscard]] bool built() const { return heads_ != nullptr; }

  // Candidates come in ascending order.
  [[nodiscard]] uint32_t First(Name name) const { return heads_[name.hash() & mask_]; }
  [[nodiscard]] uint32_t Next(uint32_t position) const { return next_[position]; }

 private:
  uint32_t mask_ = 0;
  uint32_t* heads_ = nullptr;
  uint32_t* next_ = nullptr;
};

}  // namespace aragonite
