#pragma once

#include "rel/rel_builder.h"

namespace aragonite {

class Estimator;

// Chooses the order of the joins by cost: the last step of optimizing. The plan keeps its outputs.
LogicalPlan OrderJoins(RelBuilder& rel, Estimator& estimator, const LogicalPlan& plan);

}  // namespace aragonite
