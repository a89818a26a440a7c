#pragma once

#include <string>

#include "aragonite/ast/sql_node.h"
#include "dialect/dialect.h"

namespace aragonite {

// Indented SQL with the fewest parentheses, and no final newline. A tree parsed in `dialect` parses
// back to an equal one. Throws Failure if the stack runs out.
std::string FormatSql(const SqlNode& node, const Dialect& dialect);

// For plans and messages: one line, with a name in quotes only if it is no plain word. The caller
// escapes control characters. Throws as FormatSql does.
std::string DisplaySql(const SqlNode& node);

}  // namespace aragonite
