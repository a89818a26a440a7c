#pragma once

// Where quotes, comments and blanks end: what the lexer and the script splitter must agree on.
// Nothing here reads at or past `end`.

#include <cstddef>

#include "dialect/dialect.h"
#include "parser/token.h"

namespace aragonite {

struct QuotedText {
  // A string, a quoted word, an unclosed quote, or a stray character if the dialect has no such
  // quotes.
  Tok kind;
  const char* end;
  bool has_escapes = false;
};

// `at` is on a quote of any of the three kinds. `raw` if it has the prefix of a raw string.
QuotedText ScanQuoted(const char* at, const char* end, bool raw, const Dialect& dialect);

// Whether the one-letter word at `at` is the prefix of a raw string.
inline bool StartsRawString(const char* at, const char* end, const Dialect& dialect) {
  return end - at >= 2 && (at[0] == 'r' || at[0] == 'R') && (at[1] == '\'' || at[1] == '"') &&
         dialect.Has(Feature::kRawStrings);
}

// Whether the `/*` at `at` starts a hint and no comment.
inline bool StartsHint(const char* at, const char* end, const Dialect& dialect) {
  return end - at >= 3 && at[2] == '+' && dialect.Has(Feature::kHints);
}

// `at` is on `--`.
const char* SkipLineComment(const char* at, const char* end, const Dialect& dialect);

// `at` is on `/*`. Null if it is never closed.
const char* SkipBlockComment(const char* at, const char* end, const Dialect& dialect);

enum class WideClass : uint8_t { kBlank, kLetter, kOther };

struct WideCharacter {
  WideClass kind;
  const char* end;
};

// The character at `at`, which is outside ASCII.
WideCharacter ScanWideCharacter(const char* at, const char* end);

}  // namespace aragonite
