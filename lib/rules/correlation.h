#pragma once

#include <optional>

#include "rules/rule.h"

namespace aragonite {

// A correlated plan, as a filter over one that is not. `plan` has the columns that `conjuncts`
// read.
struct Uncorrelated {
  const RelNode* plan;
  RexList conjuncts;
};

// Lifts out of `node` the conjuncts that read `outer`. Nothing, if it reads them elsewhere too, or
// if an operator in the way would give other rows, or could raise, on the rows that they remove.
std::optional<Uncorrelated> LiftCorrelation(const RelNode* node, const ColumnSet& outer,
                                            RuleContext& cx);

// The same for an aggregate over its uncorrelated `input`. The inner side of each correlated
// equality becomes a key, so an aggregate without keys loses its row where nothing matches.
std::optional<Uncorrelated> GroupByCorrelation(const RelAggregate& aggregate,
                                               const Uncorrelated& input, const ColumnSet& outer,
                                               RuleContext& cx);

// Whether the operator's own expressions stop a conjunct from being lifted above it.
bool BlocksLifting(const RelNode& node, const ColumnSet& outer);

}  // namespace aragonite
