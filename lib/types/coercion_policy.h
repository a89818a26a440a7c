#pragma once

#include <cstdint>

namespace aragonite {

// Which casts are allowed, and which are made implicitly.
enum class CoercionPolicy : uint8_t {
  kSparkAnsi,
  // Hive, and Spark with ANSI mode off.
  kLenient,
  // The standard's, as PostgreSQL has it.
  kStandard,
  kFlink,
};

}  // namespace aragonite
