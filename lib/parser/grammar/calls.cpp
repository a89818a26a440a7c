// Function calls. Most of the forms with keywords among their arguments become plain calls:
//
//   SUBSTRING(a FROM b FOR c)           substring(a, b, c)
//   POSITION(a IN b)                    position(a, b)
//   OVERLAY(a PLACING b FROM c FOR d)   overlay(a, b, c, d)
//   TRIM(LEADING a FROM b)              ltrim(a, b), and likewise rtrim and trim

#include "parser/grammar.h"

namespace aragonite {
namespace {

NullTreatment AcceptNullTreatment(Parser& p) {
  if (!p.AtAny({Tok::kIgnore, Tok::kRespect}) || p.Peek(1) != Tok::kNulls) {
    return NullTreatment::kDefault;
  }
  const bool ignore = p.Advance().kind == Tok::kIgnore;
  p.Advance();
  return ignore ? NullTreatment::kIgnore : NullTreatment::kRespect;
}

// [WITHIN GROUP (ORDER BY items)] [FILTER (WHERE filter)] [{IGNORE | RESPECT} NULLS] [OVER window]
void ParseCallClauses(Parser& p, SqlCall::Fields& call) {
  if (p.At(Tok::kWithin) && p.AcceptUnlessName(Tok::kWithin)) {
    p.Expect(Tok::kGroup, Tok::kLeftParen);
    p.Expect(Tok::kOrder, Tok::kBy);
    call.within_group = p.CommaList(ParseSortItem);
    p.Expect(Tok::kRightParen);
  }
  if (p.At(Tok::kFilter, Tok::kLeftParen)) {
    p.Advance();
    p.Expect(Tok::kLeftParen, Tok::kWhere);
    call.filter = ParseExpression(p);
    p.Expect(Tok::kRightParen);
  }
  call.nulls = AcceptNullTreatment(p);
  if (p.AcceptUnlessName(Tok::kOver)) call.over = ParseWindowSpec(p);
}

// Whether `kind` stands among the arguments of the call at the cursor, outside other brackets and
// before any comma.
bool HasBeforeComma(const Parser& p, Tok kind) {
  for (Mark token = p.mark() + 2;;) {
    switch (token->kind) {
      case Tok::kLeftParen:
      case Tok::kLeftBracket:
        token = p.AfterBrackets(token);
        break;
      case Tok::kComma:
      case Tok::kRightParen:
      case Tok::kEndOfInput:
        return false;
      default:
        if (token++->kind == kind) return true;
    }
  }
}

// name(
const SqlIdentifier* OpenCall(Parser& p) {
  const SqlIdentifier* name = TakeWordAsName(p);
  p.Expect(Tok::kLeftParen);
  return name;
}

const SqlNode* CloseCall(Parser& p, Mark start, const SqlIdentifier* name, ListBuilder& arguments) {
  p.Expect(Tok::kRightParen);
  return p.Make<SqlCall>(start, {.name = name, .arguments = arguments.Finish()});
}

// {CAST | TRY_CAST}(operand AS type)
const SqlNode* ParseCast(Parser& p) {
  const Mark start = &p.Advance();
  p.Expect(Tok::kLeftParen);
  SqlCast::Fields cast = {.is_try = start->kind == Tok::kTryCast, .operand = ParseExpression(p)};
  p.Expect(Tok::kAs);
  cast.type = ParseDataType(p);
  p.Expect(Tok::kRightParen);
  return p.Make<SqlCast>(start, cast);
}

// EXTRACT(field FROM source)
const SqlNode* ParseExtract(Parser& p) {
  const Mark start = &p.Advance();
  p.Expect(Tok::kLeftParen);
  const SqlIdentifier* field = ParseName(p);
  p.Expect(Tok::kFrom);
  const SqlNode* source = ParseValueExpression(p);
  p.Expect(Tok::kRightParen);
  return p.Make<SqlExtract>(start, {.field = field, .source = source});
}

// STRUCT([value [AS name], ...])
const SqlNode* ParseStruct(Parser& p) {
  const Mark start = p.mark();
  SqlCall::Fields call = {.name = OpenCall(p)};
  if (!p.At(Tok::kRightParen)) call.arguments = p.CommaList(ParseNamedExpression);
  p.Expect(Tok::kRightParen);
  return p.Make<SqlCall>(start, call);
}

// {FIRST | LAST | ANY_VALUE}(value IGNORE NULLS)
const SqlNode* ParseIgnoringNulls(Parser& p) {
  const Mark start = p.mark();
  SqlCall::Fields call = {.name = OpenCall(p), .nulls = NullTreatment::kIgnore};
  ListBuilder arguments(p);
  arguments.Add(ParseExpression(p));
  call.arguments = arguments.Finish();
  p.Expect(Tok::kIgnore, Tok::kNulls);
  p.Expect(Tok::kRightParen);
  return p.Make<SqlCall>(start, call);
}

// POSITION(part IN text)
const SqlNode* ParsePosition(Parser& p) {
  const Mark start = p.mark();
  const SqlIdentifier* name = OpenCall(p);
  ListBuilder arguments(p);
  arguments.Add(ParseValueExpression(p));
  p.Expect(Tok::kIn);
  arguments.Add(ParseValueExpression(p));
  return CloseCall(p, start, name, arguments);
}

// {SUBSTRING | SUBSTR}(text {FROM | ,} position [{FOR | ,} length])
const SqlNode* ParseSubstring(Parser& p) {
  const Mark start = p.mark();
  const SqlIdentifier* name = OpenCall(p);
  ListBuilder arguments(p);
  arguments.Add(ParseValueExpression(p));
  if (!p.Accept(Tok::kComma)) p.Expect(Tok::kFrom);
  arguments.Add(ParseValueExpression(p));
  if (p.Accept(Tok::kComma) || p.Accept(Tok::kFor)) arguments.Add(ParseValueExpression(p));
  return CloseCall(p, start, name, arguments);
}

// OVERLAY(text PLACING replacement FROM position [FOR length])
const SqlNode* ParseOverlay(Parser& p) {
  const Mark start = p.mark();
  const SqlIdentifier* name = OpenCall(p);
  ListBuilder arguments(p);
  arguments.Add(ParseValueExpression(p));
  p.Expect(Tok::kPlacing);
  arguments.Add(ParseValueExpression(p));
  p.Expect(Tok::kFrom);
  arguments.Add(ParseValueExpression(p));
  if (p.Accept(Tok::kFor)) arguments.Add(ParseValueExpression(p));
  return CloseCall(p, start, name, arguments);
}

// TRIM([BOTH | LEADING | TRAILING] [characters] FROM text)
const SqlNode* ParseTrim(Parser& p) {
  const Mark start = p.mark();
  const SqlIdentifier* name = OpenCall(p);
  if (p.AtAny({Tok::kLeading, Tok::kTrailing})) {
    const SqlNamePart side = {p.Advance().kind == Tok::kLeading ? "ltrim" : "rtrim"};
    name = p.builder().Identifier(name->span(), {&side, 1});
  } else {
    p.Accept(Tok::kBoth);
  }
  ListBuilder arguments(p);
  if (!p.At(Tok::kFrom)) arguments.Add(ParseValueExpression(p));
  p.Expect(Tok::kFrom);
  arguments.Add(ParseValueExpression(p));
  return CloseCall(p, start, name, arguments);
}

const SqlNode* ParsePlainCall(Parser& p) {
  const Mark start = p.mark();
  return ParseCallOf(p, start, ParseName(p));
}

// Both are attempts so that both are memoized: a fault inside nested calls is found only once.
const SqlNode* ParseSpecialOrPlain(Parser& p, Parser::Rule special) {
  if (const SqlNode* call = p.Attempt(special)) return call;
  if (const SqlNode* call = p.Attempt(ParsePlainCall)) return call;
  return p.Fail("a call");
}

}  // namespace

const SqlNode* ParseArgument(Parser& p) {
  if (p.Peek(1) == Tok::kFatArrow) return p.NotImplemented("a named argument");
  return ParseExpression(p);
}

const SqlNode* ParseCallOf(Parser& p, Mark start, const SqlIdentifier* name) {
  SqlCall::Fields call = {.name = name};
  p.Expect(Tok::kLeftParen);
  if (!p.At(Tok::kRightParen)) {
    if (p.AtAny({Tok::kDistinct, Tok::kAll}) && p.ReadsAsKeyword()) {
      call.distinct = p.Advance().kind == Tok::kDistinct;
    }
    call.arguments = p.CommaList(ParseArgument);
  }
  p.Expect(Tok::kRightParen);
  if (IsWord(p.Peek())) ParseCallClauses(p, call);
  return p.Make<SqlCall>(start, call);
}

// Each of these words also names a plain function, unless it is reserved.
const SqlNode* AcceptSpecialCall(Parser& p) {
  const auto attempt_if_has = [&p](Tok keyword, Parser::Rule rule) {
    return HasBeforeComma(p, keyword) ? ParseSpecialOrPlain(p, rule) : nullptr;
  };
  switch (p.Peek()) {
    case Tok::kCast:
    case Tok::kTryCast:
      return ParseSpecialOrPlain(p, ParseCast);
    case Tok::kStruct:
      return ParseSpecialOrPlain(p, ParseStruct);
    case Tok::kExtract:
      return attempt_if_has(Tok::kFrom, ParseExtract);
    case Tok::kFirst:
    case Tok::kLast:
    case Tok::kAnyValue:
      return attempt_if_has(Tok::kIgnore, ParseIgnoringNulls);
    case Tok::kPosition:
      return attempt_if_has(Tok::kIn, ParsePosition);
    case Tok::kSubstr:
    case Tok::kSubstring:
      return ParseSpecialOrPlain(p, ParseSubstring);
    case Tok::kOverlay:
      return attempt_if_has(Tok::kPlacing, ParseOverlay);
    case Tok::kTrim:
      return attempt_if_has(Tok::kFrom, ParseTrim);
    case Tok::kIdentifier:
      return p.NotImplemented("IDENTIFIER()");
    default:
      return nullptr;
  }
}

}  // namespace aragonite
