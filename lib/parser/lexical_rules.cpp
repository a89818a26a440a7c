#include "parser/lexical_rules.h"

#include "base/utf8.h"
#include "parser/byte_scan.h"

namespace aragonite {
namespace {

Tok KindOfQuote(char quote, const Dialect& dialect) {
  if (quote == '\'') return Tok::kStringLiteral;
  if (quote == '`') {
    return dialect.Has(Feature::kBackquotedIdentifiers) ? Tok::kQuotedWord : Tok::kStrayCharacter;
  }
  if (dialect.Has(Feature::kDoubleQuotedIdentifiers)) return Tok::kQuotedWord;
  return dialect.Has(Feature::kDoubleQuotedStrings) ? Tok::kStringLiteral : Tok::kStrayCharacter;
}

bool IsWideBlank(char32_t c) {
  return c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200A) || c == 0x2028 || c == 0x202F ||
         c == 0x205F || c == 0x3000;
}

// Without Unicode's tables: every character but those in the blocks of punctuation and symbols.
bool IsWideLetter(char32_t c) {
  struct Range {
    char32_t first;
    char32_t last;
  };
  static constexpr Range kSymbols[] = {
      {0x80, 0xA9},     {0xAB, 0xB4},     {0xB6, 0xB9},     {0xBB, 0xBF},
      {0xD7, 0xD7},     {0xF7, 0xF7},     {0x2000, 0x2BFF}, {0x2E00, 0x3004},
      {0x3008, 0x3030}, {0xE000, 0xF8FF}, {0xFE00, 0xFE6F}, {0xFEFF, 0xFF20},
      {0xFF3B, 0xFF40}, {0xFF5B, 0xFF65}, {0xFFE0, 0xFFFF}, {0x1F000, 0x1FFFF}};
  for (const Range& range : kSymbols) {
    if (c <= range.last) return c < range.first;
  }
  return true;
}

}  // namespace

QuotedText ScanQuoted(const char* at, const char* end, bool raw, const Dialect& dialect) {
  const char quote = *at++;
  const Tok kind = raw ? Tok::kStringLiteral : KindOfQuote(quote, dialect);
  if (kind == Tok::kStrayCharacter) return {kind, at};
  const bool backslashes =
      !raw && kind == Tok::kStringLiteral && dialect.Has(Feature::kBackslashEscapes);
  for (bool has_escapes = false;; has_escapes = true) {
    at = scan::FindEither(at, end, quote, backslashes ? '\\' : quote);
    if (at != end && *at == quote && (raw || at + 1 == end || at[1] != quote)) {
      return {kind, at + 1, has_escapes};
    }
    if (end - at < 2) return {Tok::kUnclosedQuote, end};
    at += 2;
  }
}

const char* SkipLineComment(const char* at, const char* end, const Dialect& dialect) {
  for (;; ++at) {
    at = scan::FindEither(at, end, '\n', '\r');
    const bool continued =
        at != end && *at == '\n' && at[-1] == '\\' && dialect.Has(Feature::kContinuedLineComments);
    if (!continued) return at;
  }
}

const char* SkipBlockComment(const char* at, const char* end, const Dialect& dialect) {
  const bool nests = dialect.Has(Feature::kNestedComments);
  at += 2;
  for (size_t depth = 1; depth > 0;) {
    at = scan::FindEither(at, end, '*', nests ? '/' : '*');
    if (end - at < 2) return nullptr;
    if (at[0] == '*' && at[1] == '/') {
      --depth;
      at += 2;
    } else if (at[0] == '/' && at[1] == '*' && !StartsHint(at, end, dialect)) {
      ++depth;
      at += 2;
    } else {
      ++at;
    }
  }
  return at;
}

WideCharacter ScanWideCharacter(const char* at, const char* end) {
  size_t size = 0;
  const char32_t c = DecodeUtf8({at, static_cast<size_t>(end - at)}, size);
  if (IsWideBlank(c)) return {WideClass::kBlank, at + size};
  return {IsWideLetter(c) ? WideClass::kLetter : WideClass::kOther, at + size};
}

}  // namespace aragonite
