// What operators apply to: names, literals, CASE, rows and subqueries, and their suffixes.

#include "base/stack_guard.h"
#include "parser/grammar.h"

namespace aragonite {
namespace {

// * [EXCEPT (columns)]
const SqlNode* ParseStar(Parser& p, Mark start, const SqlIdentifier* qualifier) {
  p.Expect(Tok::kAsterisk);
  const SqlList* excluded = nullptr;
  if (p.At(Tok::kExcept, Tok::kLeftParen) && !OpensNestedQuery(p, p.mark() + 1)) {
    p.Require(Feature::kStarExcept, &p.Advance());
    excluded = p.ParenthesizedList(ParseQualifiedName);
  }
  return p.Make<SqlStar>(start, {.qualifier = qualifier, .excluded = excluded});
}

// A column, a qualified star, a call or a typed literal.
const SqlNode* ParseNamed(Parser& p) {
  const Mark start = p.mark();
  if (p.Peek(1) == Tok::kStringLiteral) return ParseTypedLiteral(p);
  const SqlIdentifier* name = ParseColumnName(p);
  if (p.At(Tok::kLeftParen)) return ParseCallOf(p, start, name);
  if (!p.At(Tok::kPeriod, Tok::kAsterisk)) return name;
  p.Advance();
  return ParseStar(p, start, name);
}

// WHEN condition THEN result
const SqlWhen* ParseWhen(Parser& p) {
  const Mark start = p.mark();
  p.Expect(Tok::kWhen);
  const SqlNode* condition = ParseExpression(p);
  p.Expect(Tok::kThen);
  return p.Make<SqlWhen>(start, {.condition = condition, .result = ParseExpression(p)});
}

// CASE [operand] whens [ELSE otherwise] END
const SqlNode* ParseCase(Parser& p) {
  const Mark start = &p.Advance();
  SqlCase::Fields fields;
  if (!p.At(Tok::kWhen) || !p.ReadsAsKeyword()) fields.operand = ParseExpression(p);
  ListBuilder whens(p);
  do {
    whens.Add(ParseWhen(p));
    p.NoteExpected(Tok::kWhen);
  } while (p.At(Tok::kWhen));
  fields.whens = whens.Finish();
  if (p.Accept(Tok::kElse)) fields.otherwise = ParseExpression(p);
  p.Expect(Tok::kEnd);
  return p.Make<SqlCase>(start, fields);
}

// (query), (expression), (a, b AS c)
const SqlNode* ParseParenthesized(Parser& p) {
  const Mark start = p.mark();
  if (OpensQuery(p, start)) {
    return p.Make<SqlScalarSubquery>(start, {.query = ParseParenthesizedQuery(p)});
  }
  p.Advance();
  const SqlNode* first = ParseNamedExpression(p);
  if (!first->Is<SqlAlias>() && p.Accept(Tok::kRightParen)) return first;
  ListBuilder values(p);
  values.Add(first);
  p.Expect(Tok::kComma);
  do {
    values.Add(ParseNamedExpression(p));
  } while (p.Accept(Tok::kComma));
  p.Expect(Tok::kRightParen);
  return p.Make<SqlRow>(start, {.values = values.Finish()});
}

const SqlNode* AcceptConstant(Parser& p, LiteralKind kind) {
  const bool is_name = p.Peek(1) == Tok::kLeftParen || p.Peek(1) == Tok::kStringLiteral;
  if (is_name && p.IsName(p.Peek())) return nullptr;
  return p.builder().Literal(p.Advance().span, kind);
}

// The forms that start with a keyword.
const SqlNode* AcceptKeywordForm(Parser& p) {
  const Mark start = p.mark();
  switch (p.Peek()) {
    case Tok::kNull:
      return AcceptConstant(p, LiteralKind::kNull);
    case Tok::kTrue:
      return AcceptConstant(p, LiteralKind::kTrue);
    case Tok::kFalse:
      return AcceptConstant(p, LiteralKind::kFalse);
    case Tok::kCase:
      return p.ReadsAsKeyword() ? ParseCase(p) : nullptr;
    case Tok::kInterval:
      return AcceptInterval(p);
    case Tok::kDate:
    case Tok::kTime:
    case Tok::kTimestamp:
      return p.Peek(1) == Tok::kStringLiteral ? ParseTypedLiteral(p) : nullptr;
    // These name functions even where they are reserved.
    case Tok::kCurrentDate:
    case Tok::kCurrentTime:
    case Tok::kCurrentTimestamp:
    case Tok::kCurrentUser:
    case Tok::kSessionUser:
    case Tok::kUser:
      if (p.IsName(p.Peek())) return nullptr;
      if (p.Peek(1) != Tok::kLeftParen) return TakeWordAsName(p);
      [[fallthrough]];
    case Tok::kFilter:
    case Tok::kLeft:
    case Tok::kRight:
      return p.Peek(1) == Tok::kLeftParen ? ParseCallOf(p, start, TakeWordAsName(p)) : nullptr;
    default:
      return p.Peek(1) == Tok::kLeftParen ? AcceptSpecialCall(p) : nullptr;
  }
}

const SqlNode* ParsePrimary(Parser& p) {
  if (IsWord(p.Peek())) {
    if (!IsKeyword(p.Peek())) return ParseNamed(p);
    if (const SqlNode* form = AcceptKeywordForm(p)) return form;
    return p.IsName(p.Peek()) || p.AtFunctionName() ? ParseNamed(p) : p.Fail("an expression");
  }
  switch (p.Peek()) {
    case Tok::kMinusSign:
    case Tok::kIntegerNumber:
    case Tok::kDecimalNumber:
    case Tok::kOtherNumber:
      return ParseNumber(p);
    case Tok::kStringLiteral:
      return ParseString(p);
    case Tok::kLeftParen:
      return ParseParenthesized(p);
    case Tok::kAsterisk:
      return ParseStar(p, p.mark(), nullptr);
    case Tok::kColon:
      if (!p.IsName(p.Peek(1))) break;
      [[fallthrough]];
    case Tok::kQuestionMark:
      return p.NotImplemented("a parameter marker");
    default:
      break;
  }
  return p.Fail("an expression");
}

// .field. After a name in parentheses it makes a longer name, as it would without them.
const SqlNode* ParseFieldOf(Parser& p, Mark start, const SqlNode* operand) {
  p.Advance();
  if (!p.IsName(p.Peek())) return p.Fail("a name");
  if (const auto* name = operand->TryAs<SqlIdentifier>()) {
    ArenaVector<SqlNamePart> parts(p.arena(), name->parts());
    parts.append(ParseColumnName(p)->parts());
    return p.builder().Identifier(p.SpanFrom(start), parts.span());
  }
  return p.Make<SqlFieldAccess>(start, {.operand = operand, .field = TakeWordAsName(p)});
}

// [index]
const SqlNode* ParseSubscriptOf(Parser& p, Mark start, const SqlNode* operand) {
  p.Advance();
  const SqlNode* index = ParseValueExpression(p);
  p.Expect(Tok::kRightBracket);
  return p.Make<SqlSubscript>(start, {.operand = operand, .index = index});
}

// Whether a token of this kind may continue the operand before it.
bool MayAttach(Tok kind) {
  return kind == Tok::kPeriod || kind == Tok::kLeftParen || kind == Tok::kLeftBracket ||
         kind == Tok::kStringLiteral || kind == Tok::kDoubleColon || kind == Tok::kColon ||
         kind == Tok::kThinArrow || kind == Tok::kCollate;
}

// Not inlined, so that ParseOperand needs no frame for the common cases.
[[gnu::noinline]] const SqlNode* ParseWithSuffixes(Parser& p) {
  const Mark start = p.mark();
  CheckStack(start->span);
  const SqlNode* operand = ParsePrimary(p);
  while (MayAttach(p.Peek())) {
    switch (p.Peek()) {
      case Tok::kPeriod:
        operand = ParseFieldOf(p, start, operand);
        break;
      case Tok::kLeftBracket:
        operand = ParseSubscriptOf(p, start, operand);
        break;
      case Tok::kDoubleColon:
        p.Require(Feature::kDoubleColonCast, &p.Advance());
        operand = p.Make<SqlCast>(start, {.operand = operand, .type = ParseDataType(p)});
        break;
      case Tok::kThinArrow:
        return p.NotImplemented("a lambda function");
      case Tok::kColon:
        return p.NotImplemented("a path into a semi-structured value");
      case Tok::kCollate:
        return p.IsName(p.Peek(1)) ? p.NotImplemented("COLLATE") : operand;
      default:
        return operand;
    }
  }
  return operand;
}

}  // namespace

const SqlNode* ParseOperand(Parser& p) {
  // Most operands are a name or a constant with nothing attached.
  if (!MayAttach(p.Peek(1))) {
    if (p.At(Tok::kWord)) return TakePlainName(p);
    if (IsNumber(p.Peek())) return ParseNumber(p);
    if (p.At(Tok::kStringLiteral)) return ParseString(p);
  }
  return ParseWithSuffixes(p);
}

}  // namespace aragonite
