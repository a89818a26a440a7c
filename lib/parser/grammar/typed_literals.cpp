// Strings after a word: typed literals, binary literals and the escapes of JDBC.

#include "aragonite/base/name.h"
#include "parser/grammar/expressions.h"

namespace aragonite {
namespace {

bool IsSpelled(const Parser& p, Mark token, std::string_view word) {
  return EqualsIgnoringCase(p.TextOf(token->span), word);
}

// X'digits'
const SqlNode* ParseBinaryString(Parser& p) {
  const Mark start = &p.Advance();
  const SqlLiteral* digits =
      p.Has(Feature::kStandardStringPrefixes) ? ParseString(p) : ParseOneString(p);
  return p.builder().Literal(p.SpanFrom(start), LiteralKind::kBinary, digits->text());
}

bool IsTemporal(TypeWord word) {
  return (word >= TypeWord::kDate && word <= TypeWord::kInterval) || word >= TypeWord::kTimeLtz;
}

// {TIME | TIMESTAMP} {WITH [LOCAL] | WITHOUT} TIME ZONE
bool AtZonedType(const Parser& p) {
  return p.AtAny({Tok::kTime, Tok::kTimestamp}) && p.Has(Feature::kStandardTypes) &&
         (p.Peek(1) == Tok::kWith || p.Peek(1) == Tok::kWithout) &&
         (p.Peek(2) == Tok::kTime || p.Peek(2) == Tok::kLocal);
}

// type 'text'
const SqlNode* AcceptStringOfType(Parser& p) {
  const Mark start = p.mark();
  const TypeWord word = TypeWordAt(p, start);
  const bool is_known =
      IsTemporal(word) || (word == TypeWord::kDecimal && p.Has(Feature::kJavaTypes));
  if (!is_known && word != TypeWord::kUnknown && p.Has(Feature::kStringsOfEveryType)) {
    const SqlNode* type = ParseSimpleType(p);
    return p.Make<SqlCast>(start, {.operand = ParseString(p), .type = type});
  }
  if (!is_known && (!p.Has(Feature::kAnyWordTypesLiteral) || !p.IsName(p.Peek()))) return nullptr;
  p.Advance();
  const auto* type = p.Make<SqlSimpleType>(start, {.word = word});
  const SqlLiteral* value = ParseOneString(p);
  if (!is_known) {
    p.Refuse("UNSUPPORTED_TYPED_LITERAL", p.SpanFrom(start), "there are no literals of type ",
             Quoted(p.TextOf(start->span)));
  }
  return p.Make<SqlTypedLiteral>(start, {.type = type, .value = value});
}

}  // namespace

const SqlNode* AcceptTypedLiteral(Parser& p) {
  const Mark start = p.mark();
  if (AtZonedType(p)) {
    const auto* type = ParseSimpleType(p)->TryAs<SqlSimpleType>();
    return p.Make<SqlTypedLiteral>(start, {.type = type, .value = ParseOneString(p)});
  }
  if (p.Peek(1) != Tok::kStringLiteral) return nullptr;
  if (p.At(Tok::kX) && p.Has(Feature::kBinaryLiterals)) return ParseBinaryString(p);
  return AcceptStringOfType(p);
}

const SqlNode* ParseJdbcEscape(Parser& p) {
  const Mark start = &p.Advance();
  const Mark word = p.mark();
  if (IsSpelled(p, word, "fn")) {
    p.Advance();
    if (!IsWord(p.Peek())) return p.Fail("a name");
    SqlJdbcCall::Fields call = {.name = TakeWordAsName(p)};
    p.Expect(Tok::kLeftParen);
    if (!p.At(Tok::kRightParen)) call.arguments = p.CommaList(ParseExpression);
    p.Expect(Tok::kRightParen, Tok::kRightBrace);
    return p.Make<SqlJdbcCall>(start, call);
  }
  SqlSimpleType::Fields type;
  if (IsSpelled(p, word, "d")) type.word = TypeWord::kDate;
  if (IsSpelled(p, word, "t")) type.word = TypeWord::kTime;
  if (IsSpelled(p, word, "ts")) type.word = TypeWord::kTimestamp;
  if (type.word == TypeWord::kUnknown) return p.Fail("d, t, ts or fn");
  p.Advance();
  const SqlTypedLiteral::Fields literal = {.type = p.Make<SqlSimpleType>(word, type),
                                           .value = ParseOneString(p)};
  p.Expect(Tok::kRightBrace);
  return p.Make<SqlTypedLiteral>(start, literal);
}

}  // namespace aragonite
