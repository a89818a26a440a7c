// Strings, numbers, typed literals and intervals.

#include "parser/grammar.h"
#include "parser/unquote.h"

namespace aragonite {
namespace {

// Singular or plural.
TimeUnit IntervalUnitOf(Tok kind) {
  switch (kind) {
    case Tok::kYears:
      return TimeUnit::kYear;
    case Tok::kMonths:
      return TimeUnit::kMonth;
    case Tok::kWeeks:
      return TimeUnit::kWeek;
    case Tok::kDays:
      return TimeUnit::kDay;
    case Tok::kHours:
      return TimeUnit::kHour;
    case Tok::kMinutes:
      return TimeUnit::kMinute;
    case Tok::kSeconds:
      return TimeUnit::kSecond;
    case Tok::kMilliseconds:
      return TimeUnit::kMillisecond;
    case Tok::kMicroseconds:
      return TimeUnit::kMicrosecond;
    case Tok::kNanoseconds:
      return TimeUnit::kNanosecond;
    case Tok::kQuarter:
      return TimeUnit::kNone;
    default:
      return TimeUnitOf(kind);
  }
}

// Whether an interval may run from or to this unit.
bool IsRangeUnit(Tok kind) {
  return kind == Tok::kYear || kind == Tok::kMonth || kind == Tok::kDay || kind == Tok::kHour ||
         kind == Tok::kMinute || kind == Tok::kSecond;
}

bool StartsIntervalPart(Mark token) {
  if (token->kind == Tok::kPlusSign || token->kind == Tok::kMinusSign) ++token;
  const bool is_value = token->kind == Tok::kIntegerNumber || token->kind == Tok::kDecimalNumber ||
                        token->kind == Tok::kStringLiteral;
  return is_value && IntervalUnitOf(token[1].kind) != TimeUnit::kNone;
}

// [+ | -] value unit [TO unit]
const SqlIntervalPart* ParseIntervalPart(Parser& p) {
  const Mark start = p.mark();
  SqlIntervalPart::Fields part;
  part.negative = p.At(Tok::kMinusSign, Tok::kStringLiteral);
  if (part.negative || p.At(Tok::kPlusSign)) p.Advance();
  part.value = p.At(Tok::kStringLiteral) ? ParseString(p) : ParseNumber(p);
  const Tok unit = p.Advance().kind;
  part.unit = IntervalUnitOf(unit);
  if (IsRangeUnit(unit) && p.AcceptUnlessName(Tok::kTo)) {
    if (!IsRangeUnit(p.Peek())) p.Fail("a unit from YEAR to SECOND");
    part.to_unit = TimeUnitOf(p.Advance().kind);
  }
  return p.Make<SqlIntervalPart>(start, part);
}

}  // namespace

const SqlLiteral* ParseString(Parser& p) {
  const Mark start = p.mark();
  std::string_view value;
  if (!p.At(Tok::kStringLiteral)) {
    p.Fail("a string");
  } else if (p.Peek(1) != Tok::kStringLiteral) {
    value = UnquotedText(p, p.Advance());
  } else {
    std::string joined;
    while (p.At(Tok::kStringLiteral)) AppendUnquoted(p, p.Advance(), joined);
    value = p.arena().Copy(joined);
  }
  return p.builder().Literal(p.SpanFrom(start), LiteralKind::kString, value);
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

const SqlNode* ParseTypedLiteral(Parser& p) {
  const Mark start = p.mark();
  const TypeWord word = TypeWordOf(p.Advance().kind);
  const auto* type = p.Make<SqlSimpleType>(start, {.word = word});
  const SqlLiteral* value = ParseString(p);
  switch (start->kind) {
    case Tok::kX:
      return p.builder().Literal(p.SpanFrom(start), LiteralKind::kBinary, value->text());
    case Tok::kDate:
    case Tok::kTime:
    case Tok::kTimestamp:
    case Tok::kTimestampLtz:
    case Tok::kTimestampNtz:
    case Tok::kInterval:
      break;
    default:
      p.Refuse("UNSUPPORTED_TYPED_LITERAL", p.SpanFrom(start), "there are no literals of type ",
               Quoted(p.TextOf(start->span)));
  }
  return p.Make<SqlTypedLiteral>(start, {.type = type, .value = value});
}

const SqlNode* AcceptInterval(Parser& p) {
  const Mark start = p.mark();
  if (!p.At(Tok::kInterval) || !StartsIntervalPart(start + 1)) return nullptr;
  p.Advance();
  ListBuilder parts(p);
  bool has_range = false;
  for (bool first = true; StartsIntervalPart(p.mark()); first = false) {
    const SqlIntervalPart* part = ParseIntervalPart(p);
    has_range |= part->to_unit() != TimeUnit::kNone;
    if (has_range && !first) {
      p.Refuse("INVALID_SQL_SYNTAX", part->span(), "an interval with TO can have only one value");
    }
    parts.Add(part);
  }
  return p.Make<SqlInterval>(start, {.parts = parts.Finish()});
}

TimeUnit TimeUnitOf(Tok kind) {
  switch (kind) {
    case Tok::kYear:
      return TimeUnit::kYear;
    case Tok::kQuarter:
      return TimeUnit::kQuarter;
    case Tok::kMonth:
      return TimeUnit::kMonth;
    case Tok::kWeek:
      return TimeUnit::kWeek;
    case Tok::kDay:
      return TimeUnit::kDay;
    case Tok::kHour:
      return TimeUnit::kHour;
    case Tok::kMinute:
      return TimeUnit::kMinute;
    case Tok::kSecond:
      return TimeUnit::kSecond;
    case Tok::kMillisecond:
      return TimeUnit::kMillisecond;
    case Tok::kMicrosecond:
      return TimeUnit::kMicrosecond;
    case Tok::kNanosecond:
      return TimeUnit::kNanosecond;
    default:
      return TimeUnit::kNone;
  }
}

}  // namespace aragonite
