#pragma once

#include <string>

#include "parser/parser.h"

namespace aragonite {

// Appends the value of a string or a quoted name, in any of their forms. It refuses a bad escape.
void AppendUnquoted(Parser& p, const Token& token, std::string& out);

}  // namespace aragonite
