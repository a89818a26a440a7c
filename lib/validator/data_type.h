#pragma once

#include "validator/validator.h"

namespace aragonite {

DataType ResolveType(Validator& cx, const SqlNode& type);

// Refuses a unit that is no field of an interval type, such as WEEK.
IntervalField IntervalFieldOf(TimeUnit unit, SourceSpan span);

}  // namespace aragonite
