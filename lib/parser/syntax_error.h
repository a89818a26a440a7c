#pragma once

#include "parser/parser.h"

namespace aragonite {

// Throws the error that a failed pass of the full mode has found.
[[noreturn]] void FailWithSyntaxError(const LexedText& input, const Findings& findings);

}  // namespace aragonite
