#pragma once

#include "aragonite/base/outline.h"
#include "aragonite/rel/rel_node.h"
#include "types/time_zone.h"

namespace aragonite {

// The operators under `root`, with the plan of each subquery below the operator that holds it.
Outline OutlinePlan(const RelNode* root, TimeZone zone);

}  // namespace aragonite
