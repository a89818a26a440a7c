// SET. Its key and value are mostly raw text, whatever tokens that makes.

#include <algorithm>

#include "parser/byte_scan.h"
#include "parser/grammar.h"

namespace aragonite {
namespace {

bool AtEndOfStatement(const Parser& p) { return p.At(Tok::kSemicolon) || p.At(Tok::kEndOfInput); }

// Takes the text from `begin` to the end of the statement, or to `stop`, without the blanks around
// it. One quoted name stands for its value.
const SqlLiteral* ParseRawText(Parser& p, uint32_t begin, Tok stop) {
  const Mark first = p.mark();
  while (!AtEndOfStatement(p) && !p.At(stop)) p.Advance();
  if (first->kind == Tok::kQuotedWord && p.mark() == first + 1) {
    return p.builder().Literal(first->span, LiteralKind::kString, UnquotedText(p, *first));
  }
  SourceSpan span = {begin, p.mark()->span.begin};
  while (!span.empty() && IsBlank(p.text()[span.begin])) ++span.begin;
  while (!span.empty() && IsBlank(p.text()[span.end - 1])) --span.end;
  return p.builder().Literal(span, LiteralKind::kString, p.TextOf(span));
}

bool IsPlainKey(std::string_view key) {
  return !key.empty() && std::all_of(key.begin(), key.end(), [](char c) {
    return IsWordByte(c) || c == '.' || c == ':' || c == '\\';
  });
}

}  // namespace

// SET [key [= value]], SET ['key' = 'value']
const SqlNode* ParseSet(Parser& p) {
  const Mark start = &p.Advance();
  SqlSetOption::Fields option;
  if (AtEndOfStatement(p)) return p.Make<SqlSetOption>(start, option);
  if (p.Has(Feature::kQuotedSettings)) {
    option.key = ParseString(p);
    p.Expect(Tok::kEqualSign);
    option.value = ParseString(p);
    return p.Make<SqlSetOption>(start, option);
  }
  const bool is_key = p.Peek(1) == Tok::kPeriod || p.Peek(1) == Tok::kEqualSign;
  if (!is_key && p.AtAny({Tok::kTime, Tok::kCatalog, Tok::kRole, Tok::kVar, Tok::kVariable,
                          Tok::kMinusSign})) {
    return p.NotImplemented("this form of SET");
  }
  const bool is_quoted = p.At(Tok::kQuotedWord);
  option.key = ParseRawText(p, p.mark()->span.begin, Tok::kEqualSign);
  if (!(is_quoted && p.mark() == start + 2) && !IsPlainKey(option.key->text())) {
    p.Refuse("INVALID_SET_SYNTAX", p.SpanFrom(start),
             "expected SET key or SET key = value, with an unusual key in backquotes");
  }
  if (p.At(Tok::kEqualSign)) {
    option.value = ParseRawText(p, p.Advance().span.begin + 1, Tok::kEndOfInput);
  }
  return p.Make<SqlSetOption>(start, option);
}

}  // namespace aragonite
