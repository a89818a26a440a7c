#pragma once

#include "aragonite/base/function_ref.h"
#include "parser/parser.h"

namespace aragonite {

// Parses another text, and returns where it stops making sense: kNoFault if it is accepted, and 0
// if that is not known.
using FindFault = FunctionRef<uint32_t(std::string_view text, const Dialect& dialect)>;
constexpr uint32_t kNoFault = UINT32_MAX;

// Throws the error that a failed pass of the full mode has found. To tell what was meant, it tries
// a few repairs of the text with `find_fault`.
[[noreturn]] void FailWithSyntaxError(const LexedText& input, const Dialect& dialect,
                                      const Findings& findings, FindFault find_fault);

}  // namespace aragonite
