// Hints: /*+ name(arguments), ... */

#include "parser/query_grammar.h"

namespace aragonite {
namespace {

// key = 'value', a name or a constant; in Spark any operand.
const SqlNode* ParseHintArgument(Parser& p) {
  const Mark start = p.mark();
  if (p.Peek(1) == Tok::kEqualSign && p.Has(Feature::kHintOptions)) {
    const SqlNode* key =
        p.At(Tok::kStringLiteral) ? static_cast<const SqlNode*>(ParseString(p)) : ParseName(p);
    p.Advance();
    return p.Make<SqlHintOption>(start, {.key = key, .value = ParseString(p)});
  }
  if (p.Has(Feature::kExpressionHints)) return ParseOperand(p);
  if (p.At(Tok::kStringLiteral)) return ParseString(p);
  if (IsNumber(p.Peek()) || p.At(Tok::kMinusSign)) return ParseNumber(p);
  return ParseName(p);
}

// name [(arguments)]
const SqlHint* ParseHint(Parser& p) {
  const Mark start = p.mark();
  SqlHint::Fields hint = {.name = ParseName(p)};
  if (p.Accept(Tok::kLeftParen)) {
    if (!p.At(Tok::kRightParen) || p.Has(Feature::kExpressionHints)) {
      hint.arguments = p.CommaList(ParseHintArgument);
    }
    p.Expect(Tok::kRightParen);
  }
  return p.Make<SqlHint>(start, hint);
}

// /*+ hint [[,] hint]... */ ...
const SqlNode* ParseHints(Parser& p) {
  ListBuilder hints(p);
  do {
    p.Advance();
    do {
      hints.Add(ParseHint(p));
    } while (p.Accept(Tok::kComma) || (IsWord(p.Peek()) && !p.Has(Feature::kHintsNeedCommas)));
    p.Expect(Tok::kHintEnd);
  } while (p.At(Tok::kHintStart) && p.Has(Feature::kExpressionHints));
  return hints.Finish();
}

}  // namespace

const SqlList* AcceptHints(Parser& p) {
  if (!p.At(Tok::kHintStart)) return nullptr;
  const SqlNode* hints = p.Has(Feature::kBadHintsIgnored) ? p.Attempt(ParseHints) : ParseHints(p);
  if (hints != nullptr) return hints->TryAs<SqlList>();
  // To Hive, a hint that it cannot read is a comment.
  while (!p.AtAny({Tok::kHintEnd, Tok::kEndOfInput})) p.Advance();
  p.Expect(Tok::kHintEnd);
  return nullptr;
}

}  // namespace aragonite
