#pragma once

#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include "aragonite/base/arena.h"

namespace aragonite {

constexpr uint64_t CombineHashes(uint64_t seed, uint64_t value) {
  const uint64_t mixed = (seed ^ value) * 0x9E3779B97F4A7C15;
  return mixed ^ (mixed >> 32);
}

// A hash map in an arena, from a pointer, an integer or an enum. It cannot be iterated, so its
// order never reaches the output.
template <typename Key, typename Value>
class ArenaMap {
 public:
  explicit ArenaMap(Arena& arena) : arena_(&arena) {}
  ArenaMap(const ArenaMap&) = delete;
  ArenaMap& operator=(const ArenaMap&) = delete;

  [[nodiscard]] size_t size() const { return size_; }

  // Null if absent. The pointer holds until the next insertion.
  [[nodiscard]] Value* Find(Key key) const {
    if (size_ == 0) return nullptr;
    Slot& slot = SlotFor(key);
    return slot.used ? &slot.value : nullptr;
  }

  // Keeps an earlier value, and says whether `key` is new.
  bool Insert(Key key, const Value& value) {
    const size_t before = size_;
    Value& stored = (*this)[key];
    if (size_ == before) return false;
    stored = value;
    return true;
  }

  // Inserts a value-initialized Value if `key` is new. The reference holds until the next
  // insertion.
  Value& operator[](Key key) {
    if (size_ * 2 >= slots_.size()) Grow();
    Slot& slot = SlotFor(key);
    if (!slot.used) {
      slot.key = key;
      slot.used = true;
      ++size_;
    }
    return slot.value;
  }

 private:
  struct Slot {
    Key key{};
    bool used = false;
    Value value{};
  };

  [[nodiscard]] Slot& SlotFor(Key key) const {
    uint64_t bits = 0;
    if constexpr (std::is_pointer_v<Key>) {
      bits = reinterpret_cast<uintptr_t>(key);
    } else {
      bits = static_cast<uint64_t>(key);
    }
    for (uint64_t i = CombineHashes(0, bits);; ++i) {
      Slot& slot = slots_[i & (slots_.size() - 1)];
      if (!slot.used || slot.key == key) return slot;
    }
  }

  void Grow() {
    const size_t capacity = slots_.empty() ? 16 : slots_.size() * 4;
    for (const Slot& slot : std::exchange(slots_, arena_->NewArray<Slot>(capacity))) {
      if (slot.used) SlotFor(slot.key) = slot;
    }
  }

  Arena* arena_;
  std::span<Slot> slots_;
  size_t size_ = 0;
};

}  // namespace aragonite
