#pragma once

#include "aragonite/base/function_ref.h"
#include "rex/rex_builder.h"

// Walks over an expression. None enters the plan of a subquery; rel/rel_walk.h has those that do.
namespace aragonite {

// Rewrites top-down. `replace` gives a node's replacement, which is not visited again, or null to
// have the node rebuilt from its rewritten operands. It must be a function of the node alone: a
// large expression is memoized, so that shared operands cost no more than once.
const RexNode* RewriteTopDown(RexBuilder& rex, const RexNode* node,
                              FunctionRef<const RexNode*(const RexNode*)> replace);

// The first node, in pre-order, that `matches`; null if none does.
const RexNode* FindNode(Arena& arena, const RexNode* node,
                        FunctionRef<bool(const RexNode*)> matches);

// The operands of an AND, none for the literal TRUE, or else the condition itself.
RexList Conjuncts(Arena& arena, const RexNode* condition);

inline bool IsLiteral(const RexNode* node, bool value) {
  const auto* literal = node->TryAs<RexLiteral>();
  return literal != nullptr && literal->value() == Value::Bool(value);
}

}  // namespace aragonite
