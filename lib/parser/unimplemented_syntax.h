#pragma once

// Syntax that an engine takes and the grammar lacks. It is looked for only where a parse has
// failed, so that the user does not hunt for a mistake in a valid statement.

#include <string>

#include "parser/parser.h"

namespace aragonite {

// What to call the syntax that stopped the parser at `blamed`. Empty if none is known.
std::string FindUnimplementedSyntax(const LexedText& input, const Dialect& dialect, Mark blamed);

}  // namespace aragonite
