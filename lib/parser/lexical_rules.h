#pragma once

// Where quotes, comments and blanks end: what the lexer and the script splitter must agree on.
// Nothing here reads at or past `end`.

#include <cstddef>
#include <optional>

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

// `at` is on a quote of any of the three kinds.
QuotedText ScanQuoted(const char* at, const char* end, const Dialect& dialect);

// The string or quoted name that starts at `at` with something else than a quote, if there is one:
// r'a', N'a', E'a', U&'a', U&"a", _UTF8'a', _UTF-8 0x61, $tag$a$tag$. `at` starts a token.
std::optional<QuotedText> ScanPrefixed(const char* at, const char* end, const Dialect& dialect);

// Past 0xDIGITS, or else `at`.
const char* SkipHexNumber(const char* at, const char* end);

// Whether the `/*` at `at` starts a hint and no comment.
inline bool StartsHint(const char* at, const char* end, const Dialect& dialect) {
  return end - at >= 3 && at[2] == '+' && dialect.Has(Feature::kHints);
}

// `at` is on `--` or `//`.
const char* SkipLineComment(const char* at, const char* end, const Dialect& dialect);

// `at` is on `/*`. Null if it is never closed.
const char* SkipBlockComment(const char* at, const char* end, const Dialect& dialect);

enum class WideClass : uint8_t { kBlank, kLetter, kOther };

struct WideCharacter {
  WideClass kind;
  const char* end;
};

// The character at `at`, which is outside ASCII.
WideCharacter ScanWideCharacter(const char* at, const char* end, const Dialect& dialect);

}  // namespace aragonite
