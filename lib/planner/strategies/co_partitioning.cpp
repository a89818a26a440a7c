#include "planner/strategies/co_partitioning.h"

#include <algorithm>

namespace aragonite {
namespace {

struct KeyLists {
  RexList own;
  RexList other;
};

// The pairs of keys by which `plan` is hashed already, in its order; none if there are no such, or
// if they are the given ones.
KeyLists KeysInPlace(Arena& arena, const PhysicalNode* plan, const KeyLists& keys) {
  const Distribution& distribution = plan->distribution();
  if (distribution.kind != DistributionKind::kHash ||
      Satisfies(plan->layout(), Requirement::Hashed(keys.own))) {
    return {};
  }
  ArenaVector<const RexNode*> own(arena);
  ArenaVector<const RexNode*> other(arena);
  for (const PartitionKey& key : distribution.keys) {
    const auto found = std::find_if(keys.own.begin(), keys.own.end(),
                                    [&](const RexNode* value) { return Matches(key, value); });
    if (found == keys.own.end()) return {};
    own.push_back(*found);
    other.push_back(keys.other[found - keys.own.begin()]);
  }
  return {own.span(), other.span()};
}

}  // namespace

void AddCoPartitioned(Memo& memo, Group& group, const PhysicalOperator* op, double cost,
                      Group* left, RexList left_keys, Group* right, RexList right_keys) {
  const PhysicalNode* left_plan = memo.Cheapest(left);
  const PhysicalNode* right_plan = memo.Cheapest(right);
  if (left_keys.empty() || (IsSingle(left_plan) && IsSingle(right_plan))) {
    memo.Add(group, op, cost, {{left, Requirement::Single()}, {right, Requirement::Single()}});
  }
  const auto add_hashed = [&](RexList of_left, RexList of_right) {
    if (of_left.empty()) return;
    memo.Add(group, op, cost,
             {{left, Requirement::Hashed(of_left)}, {right, Requirement::Hashed(of_right)}});
  };
  add_hashed(left_keys, right_keys);
  const KeyLists as_left = KeysInPlace(memo.arena(), left_plan, {left_keys, right_keys});
  add_hashed(as_left.own, as_left.other);
  const KeyLists as_right = KeysInPlace(memo.arena(), right_plan, {right_keys, left_keys});
  add_hashed(as_right.other, as_right.own);
}

}  // namespace aragonite
