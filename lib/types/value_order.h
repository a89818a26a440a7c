#pragma once

#include "aragonite/types/value.h"

namespace aragonite {

// SQL's order of two values of one orderable type: negative, 0 or positive. NULL is least, NaN is
// greatest and equals itself, -0.0 equals 0.0, and strings compare by code point.
int CompareValues(const Value& a, const Value& b);

}  // namespace aragonite
