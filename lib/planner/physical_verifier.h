#pragma once

#include "aragonite/planner/physical_node.h"
#include "rex/rex_builder.h"

namespace aragonite {

// Checks that each operator's inputs have the columns, the distribution and the order that it
// needs, judging by the operator and not by what its strategy asked for. A fault is an
// INTERNAL_ERROR.
void VerifyPhysicalPlan(RexBuilder& rex, const PhysicalPlan& plan);

}  // namespace aragonite
