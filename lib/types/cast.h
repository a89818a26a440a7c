#pragma once

#include "aragonite/types/data_type.h"
#include "aragonite/types/value.h"
#include "types/coercion_policy.h"
#include "types/time_zone.h"

namespace aragonite {

// What a cast does with a value that does not fit.
enum class CastMode : uint8_t {
  // Raises an error.
  kStrict,
  // Gives NULL, or wraps an integer around.
  kLenient,
  // Gives NULL where kStrict raises.
  kTry,
  // As kStrict, but rounds a number to an integer, as PostgreSQL does.
  kStandard,
};

CastMode DefaultCastMode(CoercionPolicy policy);

// Whether CAST accepts the pair of types.
bool CanCast(DataType from, DataType to, CoercionPolicy policy);

// Whether TRY_CAST does. Unlike CAST, it may not turn a map's key into NULL.
bool CanTryCast(DataType from, DataType to, CoercionPolicy policy);

// Whether some value of `from` does not fit `to`.
bool CastMayFail(DataType from, DataType to);

// Whether Spark calls the result of the cast nullable, whatever its operand is.
bool CastForcesNullable(DataType from, DataType to);

// Whether the cast keeps every value, so distinct values stay distinct and in order.
bool IsLosslessCast(DataType from, DataType to);

// Throws Failure where the mode raises, and NOT_IMPLEMENTED for a pair that it has no code for.
Value CastValue(Arena& arena, Value value, DataType from, DataType to, CastMode mode,
                TimeZone zone);

}  // namespace aragonite
