#pragma once

#include "planner/requirement.h"
#include "rex/rex_builder.h"

// What the operators that work on groups of rows need of their inputs.
namespace aragonite {

Requirement AggregateRequirement(Arena& arena, const RelAggregate& aggregate, Phase phase);

// Whether the states of its aggregates over parts of a group can be merged.
bool CanSplit(const RelAggregate& aggregate);

Requirement WindowRequirement(RexBuilder& rex, const RexWindow& window);

}  // namespace aragonite
