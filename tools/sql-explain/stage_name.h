#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "aragonite/base/diagnostic.h"

namespace aragonite::tool {

// In the order of Stage.
inline constexpr std::array<std::string_view, 6> kStageNames = {"parse",    "validate", "convert",
                                                                "optimize", "plan",     "execute"};

inline std::string_view StageName(Stage stage) { return kStageNames[static_cast<size_t>(stage)]; }

// The last stage to run for a value of `until`. To a user, converting is a part of validating.
inline std::optional<Stage> FindLastStage(std::string_view until) {
  if (until == StageName(Stage::kValidate)) return Stage::kConvert;
  for (const Stage stage : {Stage::kParse, Stage::kOptimize, Stage::kPlan, Stage::kExecute}) {
    if (until == StageName(stage)) return stage;
  }
  return std::nullopt;
}

}  // namespace aragonite::tool
