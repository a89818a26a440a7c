#include "planner/grouping.h"

#include <algorithm>

#include "planner/layout.h"

namespace aragonite {

Requirement AggregateRequirement(Arena& arena, const RelAggregate& aggregate, Phase phase) {
  if (phase == Phase::kPartial) return {};
  if (phase == Phase::kFinal) {
    return Requirement::Clustered(arena, AsExpressions(arena, aggregate.key_columns()));
  }
  const auto sets = aggregate.grouping_sets();
  if (sets.empty()) return Requirement::Clustered(arena, aggregate.keys());
  // The rows of a group agree only on the keys that every set has.
  ArenaVector<const RexNode*> common(arena);
  for (size_t i = 0; i < aggregate.keys().size(); ++i) {
    const ColumnId id = aggregate.key_columns()[i]->id();
    if (std::all_of(sets.begin(), sets.end(), [&](const auto& set) { return set.Contains(id); })) {
      common.push_back(aggregate.keys()[i]);
    }
  }
  return Requirement::Clustered(arena, common.span());
}

bool CanSplit(const RelAggregate& aggregate) {
  const RexList calls = aggregate.aggregates();
  return std::none_of(calls.begin(), calls.end(), [](const RexNode* node) {
    const auto& call = node->As<RexAggregate>();
    return call.distinct() || !call.order().empty();
  });
}

Requirement WindowRequirement(RexBuilder& rex, const RexWindow& window) {
  ArenaVector<const RexNode*> order(rex.arena(), window.operands().size());
  for (const RexNode* key : window.partition()) order.push_back(rex.SortKey(key, {}));
  order.append(window.order());
  Requirement required = Requirement::Clustered(rex.arena(), window.partition());
  required.order = order.span();
  return required;
}

}  // namespace aragonite
