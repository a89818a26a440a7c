// HAVING and QUALIFY.

#include <algorithm>

#include "base/failure.h"
#include "validator/expression.h"
#include "validator/same_meaning.h"
#include "validator/select_block.h"

namespace aragonite {
namespace {

const RexNode* ResolveAsBoolean(Validator& cx, const Scope& scope, const SqlNode& condition) {
  if (!cx.dialect.Has(Feature::kHavingCastsToBoolean))
    return ResolveCondition(cx, scope, condition);
  const RexNode* value = ResolveExpression(cx, scope, condition);
  if (!CanCast(value->type(), TypeKind::kBoolean, cx.dialect.coercion)) {
    Fail("DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION", condition.span(),
         "a condition must be a boolean, not ", FormatType(value->type()));
  }
  return Coerce(cx, value, TypeKind::kBoolean);
}

// GROUP BY may spell a key out, or name the item that does.
void ListKeySpellings(Validator& cx, SelectBlock& block) {
  ArenaVector<const SqlNode*> spellings(cx.arena);
  for (const Definition& key : block.keys) {
    if (key.value->Is<RexColumn>()) continue;
    spellings.push_back(key.source);
    for (const SelectItem& item : block.items) {
      if (item.value == key.value) spellings.push_back(item.source);
    }
  }
  block.key_spellings = spellings.span();
}

}  // namespace

bool RepeatsGroupingKey(const Validator& cx, const Scope& scope, const SqlNode& node) {
  if (scope.clause != Clause::kHaving || scope.in_aggregate || node.children().empty()) {
    return false;
  }
  const std::span<const SqlNode* const> keys = scope.block->key_spellings;
  return std::any_of(keys.begin(), keys.end(), [&](const SqlNode* key) {
    return WrittenAlike(&node, key, cx.name_case, Qualifiers::kIgnored);
  });
}

void ResolveHaving(Validator& cx, const Scope& scope, const SqlNode& condition) {
  SelectBlock& block = *scope.block;
  if (!block.is_aggregated() && cx.dialect.Has(Feature::kLegacyHavingAsWhere)) {
    block.result.qualify = ResolveAsBoolean(cx, scope, condition);
    return;
  }
  // Without GROUP BY, HAVING makes all rows one group.
  block.has_group_by = true;
  block.having_source = &condition;
  ListKeySpellings(cx, block);
  block.result.having = ResolveAsBoolean(cx, scope, condition);
  if (Reads(block.result.having, block.window_columns)) {
    Fail(cx.dialect.Has(Feature::kSparkRefusals) ? "UNRESOLVED_COLUMN.WITH_SUGGESTION"
                                                 : "UNSUPPORTED_EXPR_FOR_OPERATOR",
         condition.span(), "HAVING cannot read the result of a window function");
  }
  if (block.has_lateral_alias && !block.window_columns.Build().empty() &&
      cx.dialect.Has(Feature::kSparkRefusals)) {
    Fail("UNSUPPORTED_FEATURE.LATERAL_COLUMN_ALIAS_IN_AGGREGATE_WITH_WINDOW_AND_HAVING",
         condition.span(),
         "a select list with window functions cannot read its own aliases if there is a HAVING");
  }
}

void ResolveQualify(Validator& cx, const Scope& scope, const SqlNode& condition) {
  SelectBlock& block = *scope.block;
  block.result.qualify = ResolveCondition(cx, scope, condition);
  if (block.window_columns.Build().empty()) {
    Fail("UNSUPPORTED_EXPR_FOR_OPERATOR", condition.span(),
         "QUALIFY needs a window function, in itself or in the select list");
  }
}

}  // namespace aragonite
