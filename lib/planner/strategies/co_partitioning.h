#pragma once

#include "planner/memo.h"

namespace aragonite {

// Adds `op` with each promising way to bring rows of `left` and `right` whose keys are equal into
// the same partition. With no keys, that is one partition.
void AddCoPartitioned(Memo& memo, Group& group, const PhysicalOperator* op, double cost,
                      Group* left, RexList left_keys, Group* right, RexList right_keys);

}  // namespace aragonite
