#pragma once

#include <string>

#include "aragonite/base/diagnostic.h"
#include "aragonite/base/outline.h"
#include "aragonite/rel/rel_node.h"

namespace aragonite {

// The stages that EXPLAIN and sql-explain show a plan for.
constexpr Stage kExplainedStages[] = {Stage::kParse, Stage::kValidate, Stage::kOptimize,
                                      Stage::kPlan};

// Adds one of those plans under its heading; the analyzed plan is preceded by its `outputs`.
void AppendPlanSection(std::string& text, Stage stage, const Outline& plan,
                       std::span<const OutputColumn> outputs);

}  // namespace aragonite
