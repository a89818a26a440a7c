#pragma once

#include "validator/validator.h"

namespace aragonite {

// `node` is a SELECT, perhaps ordered, that has lateral views at most for its FROM: a step of a
// pipe, or a branch of `FROM t SELECT ... SELECT ...` or of a multi-insert. Gives it `from` beneath
// those views.
const SqlNode* WithFrom(Validator& cx, const SqlNode* node, const SqlNode& from);

}  // namespace aragonite
