#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "dialect/dialect.h"

namespace aragonite {

// The bytes [begin, end) of a script: from a statement's first token to its semicolon, without it.
struct StatementRange {
  size_t begin;
  size_t end;
};

// The first statement at or after `offset`, or nothing if only blanks, comments and semicolons are
// left. A statement set or a procedural block is one statement, with the semicolons in it. It never
// fails: an unclosed string, comment or block makes the rest of the script one statement, for the
// parser to report. It reads no further than the statement, so a whole script takes linear time.
std::optional<StatementRange> FindNextStatement(std::string_view script, size_t offset,
                                                const Dialect& dialect);

}  // namespace aragonite
