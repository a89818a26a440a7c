#pragma once

#include "rules/rule.h"

// Rewrites of one call whose operands are simplified already. Each gives null for no change, and
// otherwise an expression with the same type and the same value, be it NULL, on every row.
namespace aragonite {

// constant_folding.cpp

// 1 + 2 => 3. A call that raises is left: it may stand in a branch that is never taken.
const RexNode* FoldConstants(const RexCall& call, RuleContext& cx);
// a + NULL => NULL
const RexNode* PropagateNull(const RexCall& call, RuleContext& cx);
// CASE WHEN FALSE THEN a WHEN TRUE THEN b ELSE c END => b
const RexNode* SimplifyCase(const RexCall& call, RuleContext& cx);
// COALESCE(NULL, a, 1, b) => COALESCE(a, 1)
const RexNode* SimplifyCoalesce(const RexCall& call, RuleContext& cx);

// booleans.cpp

// a AND TRUE AND (b AND a) => a AND b, and a AND FALSE => FALSE. Likewise for OR.
const RexNode* SimplifyAndOr(const RexCall& call, RuleContext& cx);
// NOT (a < b OR c IS NULL) => a >= b AND c IS NOT NULL
const RexNode* PushDownNot(const RexCall& call, RuleContext& cx);
// (a AND b) OR (a AND c) => a AND (b OR c)
const RexNode* FactorOr(const RexCall& call, RuleContext& cx);

// comparisons.cpp

// 1 < a => a > 1
const RexNode* PutLiteralLast(const RexCall& call, RuleContext& cx);
// a BETWEEN b AND c => a >= b AND a <= c
const RexNode* ExpandBetween(const RexCall& call, RuleContext& cx);
// a IN (b) => a = b
const RexNode* SingleInToEqual(const RexCall& call, RuleContext& cx);
// CAST(int AS BIGINT) < 5L => int < 5, if the cast keeps every value and the literal is one of
// them.
const RexNode* UnwrapCast(const RexCall& call, RuleContext& cx);

}  // namespace aragonite
