// Literals of every form.

#include "types/literal.h"

#include "base/failure.h"
#include "validator/data_type.h"
#include "validator/expression.h"

namespace aragonite {
namespace {

const RexNode* LiteralOf(Validator& cx, const TypedValue& typed) {
  return cx.rex.Literal(typed.type, typed.value);
}

bool IsCalendar(const Validator& cx) {
  return cx.settings.dialect.Has(Feature::kLegacyIntervalLiterals);
}

std::string_view AmountOf(const SqlIntervalPart& part) {
  if (!part.precision().empty() || part.to_precision() != nullptr) {
    FailNotImplemented(part.span(), "an interval with a precision");
  }
  if (!part.value().Is<SqlLiteral>())
    FailNotImplemented(part.span(), "an interval of a computed amount");
  return part.value().As<SqlLiteral>().text();
}

}  // namespace

const RexNode* ResolveLiteral(Validator& cx, const SqlLiteral& literal) {
  switch (literal.literal_kind()) {
    case LiteralKind::kNull:
      return cx.rex.Null(TypeKind::kNull);
    case LiteralKind::kTrue:
      return cx.rex.Bool(true);
    case LiteralKind::kFalse:
      return cx.rex.Bool(false);
    case LiteralKind::kNumber:
      return LiteralOf(
          cx,
          ParseNumberLiteral(literal.text(), cx.settings.dialect.Has(Feature::kExponentsAreDecimal),
                             literal.span()));
    case LiteralKind::kBinary:
      return LiteralOf(cx, ParseBinaryLiteral(cx.arena, literal.text(), literal.span()));
    case LiteralKind::kString:
      break;
  }
  return cx.rex.Literal(TypeKind::kString, Value::Bytes(literal.text()));
}

const RexNode* ResolveTypedLiteral(Validator& cx, const SqlTypedLiteral& literal) {
  const std::string_view text = literal.value().text();
  const TypeWord word = literal.type().word();
  switch (word) {
    case TypeWord::kInterval:
      return LiteralOf(cx, ParseIntervalText(text, IsCalendar(cx), literal.span()));
    case TypeWord::kDate:
    case TypeWord::kTime:
    case TypeWord::kTimestamp:
    case TypeWord::kTimestampLtz:
    case TypeWord::kTimestampNtz:
      return LiteralOf(
          cx, ParseDateTimeLiteral(ResolveType(cx, literal.type()).kind(), text, cx.settings.zone,
                                   word == TypeWord::kTimestamp, literal.span()));
    case TypeWord::kTimeTz:
    case TypeWord::kTimestampTz:
    case TypeWord::kDecimal:
      FailNotImplemented(literal.span(), Concat("a literal of type ", Spelling(word)));
    default:
      Fail("UNSUPPORTED_TYPED_LITERAL", literal.span(),
           "only dates, times, timestamps and intervals have literals of this form");
  }
}

const RexNode* ResolveInterval(Validator& cx, const SqlInterval& interval) {
  const SourceSpan span = interval.span();
  ArenaVector<IntervalAmount> amounts(cx.arena, interval.parts().size());
  for (const SqlIntervalPart* part : interval.parts()) {
    if (part->to_unit() == TimeUnit::kNone) {
      amounts.push_back({AmountOf(*part), Spelling(part->unit()), part->negative()});
    } else if (interval.parts().size() == 1) {
      return LiteralOf(
          cx,
          ParseIntervalRange(AmountOf(*part), part->negative(), IntervalFieldOf(part->unit(), span),
                             IntervalFieldOf(part->to_unit(), span), IsCalendar(cx), span));
    } else {
      Fail("INVALID_INTERVAL_FORMAT.UNKNOWN_PARSING_ERROR", part->span(),
           "an interval with TO can have no other part");
    }
  }
  return LiteralOf(cx, ParseIntervalAmounts(amounts.span(), IsCalendar(cx), span));
}

}  // namespace aragonite
