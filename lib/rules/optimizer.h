#pragma once

#include "rel/rel_builder.h"

namespace aragonite {

// Runs the batches of rewrite rules. The plan keeps its outputs.
LogicalPlan ApplyRules(RelBuilder& rel, const LogicalPlan& plan);

}  // namespace aragonite
