#pragma once

#include "validator/validator.h"

namespace aragonite {

// `root` with each IDENTIFIER(expression) replaced by the name that it spells. The expressions see
// variables, but no column.
const SqlNode& EvaluateComputedNames(Validator& cx, const SqlNode& root);

}  // namespace aragonite
