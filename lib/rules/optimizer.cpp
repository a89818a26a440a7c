#include "rules/optimizer.h"

#include "rules/executor.h"
#include "rules/simplifier.h"

namespace aragonite {
namespace {

constexpr Rule kSimplify[] = {
    {"SimplifyExpressions", Rule::Scope::kOperator, kEveryKind, SimplifyExpressions},
};

constexpr Batch kBatches[] = {{"Simplify", Batch::Repeat::kToFixpoint, kSimplify}};

}  // namespace

LogicalPlan ApplyRules(RelBuilder& rel, const LogicalPlan& plan,
                       ArenaVector<std::string_view>& effective) {
  RuleContext cx(rel, plan.outputs, effective);
  return {RunBatches(kBatches, plan.root, cx), plan.outputs};
}

}  // namespace aragonite
