#include "parser/lexical_rules.h"

#include <algorithm>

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

struct QuoteRules {
  Tok kind;
  bool backslashes = false;
  bool doubling = true;
};

QuotedText ScanToClosingQuote(const char* at, const char* end, QuoteRules rules) {
  const char* const opening = at;
  const char quote = *at++;
  for (bool has_escapes = false;; has_escapes = true) {
    at = scan::FindEither(at, end, quote, rules.backslashes ? '\\' : quote);
    if (at != end && *at == quote && (!rules.doubling || at + 1 == end || at[1] != quote)) {
      return {rules.kind, at + 1, has_escapes};
    }
    if (end - at < 2) break;
    at += 2;
  }
  // Of three quotes that nothing closes, the third is the one too many.
  const std::string_view text(opening, end - opening);
  if (std::min(text.find_first_not_of(quote), text.size()) == 3) return {rules.kind, opening + 2};
  return {Tok::kUnclosedQuote, end};
}

std::string_view TextFrom(const char* at, const char* end) {
  return {at, static_cast<size_t>(end - at)};
}

const char* SkipAsciiBlanks(const char* at, const char* end) {
  return std::find_if_not(at, end, IsBlank);
}

// [UESCAPE 'c']
const char* SkipEscapeClause(const char* at, const char* end) {
  constexpr std::string_view kWord = "UESCAPE";
  const char* word = SkipAsciiBlanks(at, end);
  if (!EqualsIgnoringCase(TextFrom(word, end).substr(0, kWord.size()), kWord)) return at;
  const char* quote = SkipAsciiBlanks(word + kWord.size(), end);
  return end - quote >= 3 && quote[0] == '\'' && quote[2] == '\'' ? quote + 3 : at;
}

std::optional<QuotedText> ScanAfterLetter(const char* at, const char* end, const Dialect& dialect) {
  const char letter = AsciiUpper(at[0]);
  const auto is_quote = [](char c) { return c == '\'' || c == '"'; };
  if (letter == 'R' && is_quote(at[1]) && dialect.Has(Feature::kRawStrings)) {
    return ScanToClosingQuote(at + 1, end, {.kind = Tok::kStringLiteral, .doubling = false});
  }
  if (!dialect.Has(Feature::kStandardStringPrefixes)) return std::nullopt;
  if ((letter == 'N' || letter == 'E') && at[1] == '\'') {
    return ScanToClosingQuote(at + 1, end, {Tok::kStringLiteral, letter == 'E'});
  }
  if (letter != 'U' || at[1] != '&' || end - at < 3 || !is_quote(at[2])) return std::nullopt;
  const Tok kind = at[2] == '"' ? Tok::kQuotedWord : Tok::kStringLiteral;
  const QuotedText quoted = ScanToClosingQuote(at + 2, end, {kind});
  return QuotedText{quoted.kind, SkipEscapeClause(quoted.end, end)};
}

std::optional<QuotedText> ScanAfterCharset(const char* at, const char* end,
                                           const Dialect& dialect) {
  // The bound keeps `_a-_a-_a...` linear.
  constexpr ptrdiff_t kLongestCharset = 32;
  const char* name_end = std::find_if_not(at + 1, at + std::min(end - at, kLongestCharset),
                                          [](char c) { return IsWordByte(c) || c == '-'; });
  if (name_end == at + 1 || name_end == end) return std::nullopt;
  if (*name_end == '\'' && dialect.Has(Feature::kCharsetStrings)) {
    return ScanToClosingQuote(name_end, end, {Tok::kStringLiteral});
  }
  if (!dialect.Has(Feature::kEncodedStrings)) return std::nullopt;
  const char* number = SkipAsciiBlanks(name_end, end);
  const char* number_end = SkipHexNumber(number, end);
  if (number == name_end || number_end == number) return std::nullopt;
  return QuotedText{Tok::kStringLiteral, number_end};
}

std::optional<QuotedText> ScanDollarQuoted(const char* at, const char* end) {
  const char* tag_end = std::find_if_not(at + 1, end, IsWordByte);
  if (IsAsciiDigit(at[1]) || tag_end == end || *tag_end != '$') return std::nullopt;
  const std::string_view tag = TextFrom(at, tag_end + 1);
  const size_t closing = TextFrom(at, end).find(tag, tag.size());
  if (closing == std::string_view::npos) return QuotedText{Tok::kUnclosedQuote, end};
  return QuotedText{Tok::kStringLiteral, at + closing + tag.size()};
}

}  // namespace

QuotedText ScanQuoted(const char* at, const char* end, const Dialect& dialect) {
  const Tok kind = KindOfQuote(*at, dialect);
  if (kind == Tok::kStrayCharacter) return {kind, at + 1};
  if (kind == Tok::kQuotedWord) return ScanToClosingQuote(at, end, {kind});
  return ScanToClosingQuote(at, end,
                            {kind, dialect.Has(Feature::kBackslashEscapes),
                             dialect.Has(Feature::kDoubledQuotesInStrings)});
}

std::optional<QuotedText> ScanPrefixed(const char* at, const char* end, const Dialect& dialect) {
  if (end - at < 2) return std::nullopt;
  if (*at == '_') return ScanAfterCharset(at, end, dialect);
  if (*at != '$') return ScanAfterLetter(at, end, dialect);
  return dialect.Has(Feature::kDollarQuotedStrings) ? ScanDollarQuoted(at, end) : std::nullopt;
}

const char* SkipHexNumber(const char* at, const char* end) {
  if (end - at < 3 || at[0] != '0' || AsciiUpper(at[1]) != 'X') return at;
  const char* digits_end = std::find_if_not(at + 2, end, [](char c) {
    return IsAsciiDigit(c) || (AsciiUpper(c) >= 'A' && AsciiUpper(c) <= 'F');
  });
  return digits_end == at + 2 || (digits_end != end && IsWordByte(*digits_end)) ? at : digits_end;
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

WideCharacter ScanWideCharacter(const char* at, const char* end, const Dialect& dialect) {
  size_t size = 0;
  const char32_t c = DecodeUtf8({at, static_cast<size_t>(end - at)}, size);
  if (IsWideBlank(c)) {
    return {dialect.Has(Feature::kWideBlanks) ? WideClass::kBlank : WideClass::kOther, at + size};
  }
  return {IsWideLetter(c) ? WideClass::kLetter : WideClass::kOther, at + size};
}

}  // namespace aragonite
