#include "planner/planner.h"

#include "planner/memo.h"
#include "planner/physical_verifier.h"
#include "planner/strategies/strategies.h"

namespace aragonite {

const PhysicalPlan* PlanPhysically(RelBuilder& rel, Estimator& estimator, const LogicalPlan& plan) {
  Memo memo(rel, estimator, kBatchStrategies);
  const PhysicalNode* root = memo.Cheapest(memo.GroupOf(plan.root));
  const auto* physical = rel.arena().New<PhysicalPlan>(PhysicalPlan{root, plan.outputs});
  if (memo.settings().verify_plans) VerifyPhysicalPlan(rel.rex(), *physical);
  return physical;
}

}  // namespace aragonite
