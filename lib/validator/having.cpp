// HAVING.

#include <algorithm>

#include "ast/node_fields.h"
#include "base/failure.h"
#include "base/stack_guard.h"
#include "validator/expression.h"
#include "validator/select_block.h"

namespace aragonite {
namespace {

// Whether two expressions are written alike, but for the qualifiers and the case of names.
bool WrittenAlike(const SqlNode* a, const SqlNode* b, NameCase name_case) {
  if (a == nullptr || b == nullptr) return a == b;
  if (a->kind() != b->kind() || a->height() != b->height()) return false;
  if (const auto* name = a->TryAs<SqlIdentifier>()) {
    return Name(name->name()).Matches(Name(b->As<SqlIdentifier>().name()), name_case);
  }
  if (SqlNodeAccess::Attributes(*a) != SqlNodeAccess::Attributes(*b)) return false;
  if (a->Is<SqlLiteral>()) return a->As<SqlLiteral>().text() == b->As<SqlLiteral>().text();
  CheckStack(a->span());
  return std::equal(
      a->children().begin(), a->children().end(), b->children().begin(), b->children().end(),
      [&](const SqlNode* x, const SqlNode* y) { return WrittenAlike(x, y, name_case); });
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
  return std::any_of(keys.begin(), keys.end(),
                     [&](const SqlNode* key) { return WrittenAlike(&node, key, cx.name_case); });
}

void ResolveHaving(Validator& cx, const Scope& scope, const SqlNode& condition) {
  SelectBlock& block = *scope.block;
  // Without GROUP BY, HAVING makes all rows one group.
  block.has_group_by = true;
  block.having_source = &condition;
  ListKeySpellings(cx, block);
  block.result.having = ResolveCondition(cx, scope, condition);
  if (Reads(block.result.having, block.window_columns)) {
    Fail("UNSUPPORTED_EXPR_FOR_OPERATOR", condition.span(),
         "HAVING cannot read the result of a window function");
  }
}

}  // namespace aragonite
