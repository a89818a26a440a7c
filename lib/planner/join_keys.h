#pragma once

#include "aragonite/planner/physical_node.h"
#include "rex/rex_builder.h"

namespace aragonite {

// Finds what a join can be hashed on. A key whose NULLs match everything, as that of NOT IN, is
// given only where there is no other, and then alone.
JoinCondition SplitJoinCondition(RexBuilder& rex, const RelJoin& join);

}  // namespace aragonite
