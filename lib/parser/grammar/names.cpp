// Names and aliases.

#include "parser/grammar.h"

namespace aragonite {
namespace {

SqlNamePart TakeUnusualPart(Parser& p) {
  const Token& token = p.Advance();
  if (token.kind == Tok::kQuotedWord) return {UnquotedText(p, token), /*quoted=*/true};
  if (token.kind == Tok::kIdentifier && p.At(Tok::kLeftParen, Tok::kStringLiteral)) {
    p.NotImplemented("IDENTIFIER()");
  }
  if (token.kind == Tok::kUnicodeWord && !p.Has(Feature::kUnicodeNames)) {
    p.Refuse("INVALID_IDENTIFIER", token.span, "the name ", Quoted(p.TextOf(token.span)),
             " must be quoted, since it has letters outside ASCII");
  }
  return {p.TextOf(token.span)};
}

SqlNamePart TakeNamePart(Parser& p) {
  return p.At(Tok::kWord) ? SqlNamePart{p.TextOf(p.Advance().span)} : TakeUnusualPart(p);
}

// Where no expression may stand, `a-b` was meant as one name.
void RefuseHyphens(Parser& p) {
  if (!p.At(Tok::kMinusSign) || !p.IsName(p.Peek(1))) return;
  const Mark start = p.mark() - 1;
  while (p.At(Tok::kMinusSign) && p.IsName(p.Peek(1))) {
    p.Advance();
    p.Advance();
  }
  p.Refuse("INVALID_IDENTIFIER", p.SpanFrom(start), "the name ",
           Quoted(p.TextOf(p.SpanFrom(start))), " must be quoted, since it has a hyphen");
}

SqlNamePart ParseUnhyphenatedPart(Parser& p) {
  const SqlNamePart part = ParseNamePart(p);
  RefuseHyphens(p);
  return part;
}

bool EndsItem(Tok kind) {
  return kind == Tok::kComma || kind == Tok::kRightParen || kind == Tok::kSemicolon ||
         kind == Tok::kEndOfInput;
}

// `excluded` has the keywords that are names, but no such alias.
const SqlIdentifier* AcceptAlias(Parser& p, KeywordClasses excluded) {
  if (!IsWord(p.Peek())) return nullptr;
  const bool has_as = p.AcceptUnlessName(Tok::kAs);
  const KeywordClasses classes = ClassesOf(p.Peek());
  if ((classes & (excluded | p.dialect().keywords.reserved)) != 0) {
    if (has_as) p.Fail("an alias");
    return nullptr;
  }
  const bool may_start_clause = !has_as && (classes & keyword_class::kFollowsItem) != 0;
  if (may_start_clause && !EndsItem(p.Peek(1)) && p.ReadsAsKeyword()) return nullptr;
  return ParseName(p);
}

}  // namespace

SqlNamePart ParseNamePart(Parser& p) {
  if (p.IsName(p.Peek())) return TakeNamePart(p);
  p.Fail("a name");
  return {};
}

const SqlIdentifier* ParseName(Parser& p) {
  if (p.At(Tok::kWord) && p.Peek(1) != Tok::kMinusSign) return TakePlainName(p);
  const Mark start = p.mark();
  const SqlNamePart part = ParseUnhyphenatedPart(p);
  return p.builder().Identifier(p.SpanFrom(start), {&part, 1});
}

const SqlIdentifier* TakeWordAsName(Parser& p) {
  const Mark start = p.mark();
  const SqlNamePart part = TakeNamePart(p);
  return p.builder().Identifier(start->span, {&part, 1});
}

const SqlIdentifier* ParseQualifiedName(Parser& p) {
  if (p.Peek(1) != Tok::kPeriod && p.Peek(1) != Tok::kMinusSign) return ParseName(p);
  const Mark start = p.mark();
  ArenaVector<SqlNamePart> parts(p.arena(), 3);
  do {
    parts.push_back(ParseUnhyphenatedPart(p));
  } while (p.Accept(Tok::kPeriod));
  return p.builder().Identifier(p.SpanFrom(start), parts.span());
}

const SqlIdentifier* ParseColumnName(Parser& p) {
  const Mark start = p.mark();
  if (p.At(Tok::kWord) && p.Peek(1) != Tok::kPeriod) return TakePlainName(p);
  const auto continues = [&p] { return p.At(Tok::kPeriod) && p.IsName(p.Peek(1)); };
  const auto next_part = [&p] {
    p.Advance();
    return TakeNamePart(p);
  };
  const SqlNamePart first = ParseNamePart(p);
  if (!continues()) return p.builder().Identifier(start->span, {&first, 1});
  const SqlNamePart pair[] = {first, next_part()};
  if (!continues()) return p.builder().Identifier(p.SpanFrom(start), pair);
  ArenaVector<SqlNamePart> parts(p.arena(), pair);
  while (continues()) parts.push_back(next_part());
  return p.builder().Identifier(p.SpanFrom(start), parts.span());
}

const SqlNode* ParseObjectName(Parser& p) {
  if (p.At(Tok::kIdentifier, Tok::kLeftParen)) return p.NotImplemented("IDENTIFIER()");
  return ParseQualifiedName(p);
}

const SqlList* ParseNameList(Parser& p) { return p.ParenthesizedList(ParseName); }

const SqlIdentifier* AcceptColumnAlias(Parser& p) { return AcceptAlias(p, 0); }

const SqlIdentifier* AcceptTableAlias(Parser& p) {
  return AcceptAlias(p, p.dialect().keywords.no_table_alias);
}

}  // namespace aragonite
