#pragma once

#include <span>

#include "rules/rule.h"

namespace aragonite {

// Runs the batches in order. One that reaches no fixpoint is an INTERNAL_ERROR that names the last
// rule to have had an effect.
const RelNode* RunBatches(std::span<const Batch> batches, const RelNode* root, RuleContext& cx);

}  // namespace aragonite
