// An aggregate or window function with its modifiers: DISTINCT, FILTER, WITHIN GROUP, IGNORE NULLS.

#include "base/failure.h"
#include "validator/call.h"
#include "validator/expression.h"

namespace aragonite {

const RexAggregate* ResolveAggregateFunction(Validator& cx, const Scope& scope, const SqlCall& call,
                                             Overloads overloads) {
  if (!call.within_group().empty()) FailNotImplemented(call.span(), "WITHIN GROUP");
  const BoundArguments& bound = BindCallArguments(cx, scope, call, overloads);
  if (call.nulls() != NullTreatment::kDefault && !bound.function->Has(kTakesNullTreatment)) {
    Fail("INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX", call.span(), NameOf(call),
         " does not take ", Spelling(call.nulls()));
  }
  if (bound.function->kind == FunctionKind::kWindow &&
      (call.distinct() || call.filter() != nullptr)) {
    Fail("INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX", call.span(), NameOf(call),
         " takes neither DISTINCT nor FILTER");
  }
  return cx.rex.Aggregate(
      {.function = bound.function,
       .type = bound.type,
       .arguments = bound.arguments,
       .filter = call.filter() != nullptr ? ResolveCondition(cx, scope, *call.filter()) : nullptr,
       .distinct = call.distinct(),
       .ignore_nulls = call.nulls() == NullTreatment::kIgnore});
}

}  // namespace aragonite
