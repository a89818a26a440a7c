// Outer references, and the places where Spark cannot have one.

#include <algorithm>

#include "validator/names.h"

namespace aragonite {

void AddOuterReference(Validator& cx, const Scope& scope, const Scope& owner,
                       const RexColumn* column, SourceSpan span) {
  cx.outer_references.push_back({column, owner.depth});
  if (scope.parent != &owner) {
    WarnOfSparkLimitation(cx, span, "a column of a query that is more than one level out");
  } else if (scope.in_window) {
    WarnOfSparkLimitation(cx, span, "a column of an outer query in a window function");
  } else if (scope.clause == Clause::kGroupBy || scope.clause == Clause::kOrderBy) {
    WarnOfSparkLimitation(cx, span, "a column of an outer query in GROUP BY or ORDER BY");
  }
}

bool HasOuterReference(const Validator& cx, size_t first, uint32_t depth) {
  return std::any_of(cx.outer_references.begin() + first, cx.outer_references.end(),
                     [&](const OuterReference& reference) { return reference.depth <= depth; });
}

}  // namespace aragonite
