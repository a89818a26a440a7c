// Strings and numbers.

#include "parser/grammar.h"
#include "parser/unquote.h"

namespace aragonite {
const SqlLiteral* ParseString(Parser& p) {
  const Mark start = p.mark();
  std::string_view value;
  if (!p.At(Tok::kStringLiteral)) {
    p.Fail("a string");
  } else if (p.Peek(1) != Tok::kStringLiteral) {
    value = UnquotedText(p, p.Advance());
  } else {
    std::string joined;
    AppendUnquoted(p, p.Advance(), joined);
    while (p.At(Tok::kStringLiteral)) {
      const Mark next = &p.Advance();
      AppendUnquoted(p, *next, joined);
      const std::string_view gap = p.TextOf({next[-1].span.end, next->span.begin});
      if (gap.find_first_of("\r\n") == std::string_view::npos) {
        p.Require(Feature::kStringsJoinOnOneLine, next);
      }
    }
    value = p.arena().Copy(joined);
  }
  return p.builder().Literal(p.SpanFrom(start), LiteralKind::kString, value);
}

const SqlLiteral* ParseOneString(Parser& p) {
  if (!p.At(Tok::kStringLiteral)) return ParseString(p);
  const Token& token = p.Advance();
  return p.builder().Literal(token.span, LiteralKind::kString, UnquotedText(p, token));
}

const SqlLiteral* ParseNumber(Parser& p) {
  const Mark start = p.mark();
  if (p.At(Tok::kMinusSign)) p.Advance();
  if (!IsNumber(p.Peek())) p.Fail("a number");
  const SourceSpan digits = p.Advance().span;
  const SourceSpan span = {start->span.begin, digits.end};
  const bool is_apart = start->kind == Tok::kMinusSign && start->span.end != digits.begin;
  return p.builder().Literal(
      span, LiteralKind::kNumber,
      is_apart ? p.arena().Copy(Concat('-', p.TextOf(digits))) : p.TextOf(span));
}

const SqlLiteral* ParseInteger(Parser& p) {
  if (!p.At(Tok::kIntegerNumber)) p.Fail("an integer");
  return ParseNumber(p);
}

}  // namespace aragonite
