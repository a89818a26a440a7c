#pragma once

#include "aragonite/base/outline.h"
#include "rel/rel_builder.h"

namespace aragonite {

class Estimator;
struct PhysicalPlan;

// Chooses physical operators and exchanges for an optimized plan. The result is in the arena.
const PhysicalPlan* PlanPhysically(RelBuilder& rel, Estimator& estimator, const LogicalPlan& plan);

// With the estimated rows of each operator.
Outline OutlinePlan(const PhysicalPlan& plan, TimeZone zone);

}  // namespace aragonite
