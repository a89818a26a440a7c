#pragma once

#include <cassert>
#include <cstdint>

#include "aragonite/rex/rex_node.h"
#include "base/arena_map.h"
#include "base/stack_guard.h"

namespace aragonite {

// Keeps a recursion over an expression linear where operands are shared, and guards its stack.
// Small expressions, which are nearly all, are computed again and never touch the map.
template <typename Result>
class RexMemo {
 public:
  explicit RexMemo(Arena& arena) : results_(arena) {}

  template <typename Compute>
  Result Get(const RexNode* node, Compute compute) {
    return Get(node, 0, compute);
  }

  // `question` tells apart a few things that are asked of one node.
  template <typename Compute>
  Result Get(const RexNode* node, unsigned question, Compute compute) {
    assert(question < alignof(RexNode));
    if (node->tree_size() <= kSmallTreeSize) return compute();
    CheckStack();
    const uintptr_t key = reinterpret_cast<uintptr_t>(node) + question;
    if (const Result* known = results_.Find(key)) return *known;
    const Result result = compute();
    results_[key] = result;
    return result;
  }

 private:
  static constexpr uint32_t kSmallTreeSize = 32;

  ArenaMap<uintptr_t, Result> results_;
};

}  // namespace aragonite
