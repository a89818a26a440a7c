#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace aragonite {

enum class DialectId : uint8_t { kSpark, kHive, kFlink, kAnsi };

// "spark", "hive", "flink" or "ansi".
std::string_view DialectName(DialectId id);
std::optional<DialectId> FindDialect(std::string_view name);

}  // namespace aragonite
