#pragma once

#include "rel/rel_builder.h"

namespace aragonite {

// Runs the batches of rewrite rules. The plan keeps its outputs. `effective` gets the name of each
// rule that changed it, once, in the order of their first effect.
LogicalPlan ApplyRules(RelBuilder& rel, const LogicalPlan& plan,
                       ArenaVector<std::string_view>& effective);

}  // namespace aragonite
