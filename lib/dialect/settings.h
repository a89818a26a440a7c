#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aragonite/base/limits.h"
#include "dialect/dialect.h"
#include "types/time_zone.h"

namespace aragonite {

// All that SET can change. A statement keeps the settings that it was parsed with.
struct Settings {
  Dialect dialect;
  Limits limits = {};
  TimeZone zone = {};
  // Inputs estimated at up to this size may be broadcast; negative for never.
  int64_t broadcast_threshold_bytes = int64_t{10} << 20;
  uint32_t shuffle_partitions = 200;
  bool verify_plans = false;
  // Every key that was set, known or not, with its text; sorted by key.
  std::vector<std::pair<std::string, std::string>> assigned = {};
};

// Records the value and gives it its effect. Returns whether the key has one. Throws Failure for a
// value that a known key cannot take.
bool ApplySetting(Settings& settings, std::string_view key, std::string_view value);

}  // namespace aragonite
