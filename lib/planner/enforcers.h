#pragma once

#include "planner/requirement.h"
#include "rex/rex_builder.h"

// The operators that only change where rows are. `cost` is their own.
namespace aragonite {

// What an exchange makes in order to meet a placement.
DistributionKind DistributionFor(Placement placement);

const PhysicalNode* AddExchange(RexBuilder& rex, const PhysicalNode* input,
                                const Requirement& required, double cost);

const PhysicalNode* AddSort(RexBuilder& rex, const PhysicalNode* input, RexList order, double cost);

}  // namespace aragonite
