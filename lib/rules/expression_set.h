#pragma once

#include <algorithm>

#include "aragonite/rex/rex_node.h"
#include "base/arena_map.h"
#include "base/arena_vector.h"

namespace aragonite {

// Distinct expressions, in the order of their insertion. A volatile one equals nothing.
class ExpressionSet {
 public:
  explicit ExpressionSet(Arena& arena, size_t capacity = 0)
      : items_(arena, capacity), index_(arena) {}

  [[nodiscard]] size_t size() const { return items_.size(); }
  [[nodiscard]] RexList items() const { return items_.span(); }

  [[nodiscard]] bool Contains(const RexNode* node) const {
    if (node->is_volatile()) return false;
    if (size() > kMaxUnindexed) return index_.Find(node) != nullptr;
    return std::find(items_.begin(), items_.end(), node) != items_.end();
  }

  // Says whether `node` is new.
  bool Insert(const RexNode* node) {
    if (Contains(node)) return false;
    items_.push_back(node);
    if (size() > kMaxUnindexed) {
      for (; indexed_ < size(); ++indexed_) index_.Insert(items_[indexed_], true);
    }
    return true;
  }

 private:
  static constexpr size_t kMaxUnindexed = 32;

  ArenaVector<const RexNode*> items_;
  ArenaMap<const RexNode*, bool> index_;
  size_t indexed_ = 0;
};

}  // namespace aragonite
