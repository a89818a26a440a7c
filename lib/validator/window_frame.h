#pragma once

#include "validator/validator.h"

namespace aragonite {

// The frame of a window with the sort keys `order`. Its offsets are literals and not negative.
WindowFrame ResolveFrame(Validator& cx, const Scope& scope, RexList order,
                         const SqlWindowFrame& written);

}  // namespace aragonite
