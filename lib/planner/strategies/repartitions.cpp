#include "planner/strategies/strategies.h"

namespace aragonite {

// The usual hash exchange is only a requirement, which the input may meet already and the operators
// above can rely on.
void ImplementRepartition(Memo& memo, Group& group) {
  const auto& node = group.logical->As<RelRepartition>();
  Group* input = memo.GroupOf(node.input());
  const bool is_usual =
      node.partitions() == 0 || node.partitions() == memo.settings().shuffle_partitions;
  if (node.method() == Partitioning::kHash && is_usual && !AnyVolatile(node.keys())) {
    memo.Add(group, nullptr, 0, {Input{input, Requirement::Hashed(node.keys())}});
    return;
  }
  const double cost = node.method() == Partitioning::kCoalesce
                          ? StreamCost(group.rows)
                          : ExchangeCost(DistributionKind::kHash, memo.VolumeOf(input));
  memo.Add(group, memo.NewOperator(PhysicalKind::kRepartition, &node), cost, {Input{input}});
}

}  // namespace aragonite
