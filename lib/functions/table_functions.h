#pragma once

#include <string_view>
#include <vector>

#include "functions/registry.h"

namespace aragonite {

// The built-in rows that FROM may call by that name: a generator's, or those of a function that may
// stand nowhere else, such as range. Empty if there are none.
Overloads FindTableOverloads(Arena& arena, Name name, FunctionSet set);

std::vector<std::string_view> TableFunctionNames(FunctionSet set);

// The row of UNNEST.
const Function& UnnestFunction(bool with_ordinality);

}  // namespace aragonite
