#pragma once

#include <string>

#include "aragonite/rex/rex_node.h"
#include "types/time_zone.h"

namespace aragonite {

// An expression as plans show it: (a#1 + 1) > b#2. A subquery is shown by its number, and a very
// large expression is cut short.
std::string FormatRex(const RexNode* node, TimeZone zone);

// Likewise, in parentheses if it has an operator at the top: (a#1 + 1).
std::string FormatRexOperand(const RexNode* node, TimeZone zone);

}  // namespace aragonite
