#include <algorithm>

#include "rex/rex_walk.h"
#include "rules/expression_rules.h"
#include "rules/expression_set.h"

namespace aragonite {
namespace {

// kOther if there is none. Values are totally ordered, NaN included, so < is the opposite of >=.
Op Opposite(Op op) {
  constexpr Op kPairs[][2] = {{Op::kEqual, Op::kNotEqual},
                              {Op::kLess, Op::kGreaterEqual},
                              {Op::kGreater, Op::kLessEqual},
                              {Op::kIsNull, Op::kIsNotNull}};
  for (const auto& [first, second] : kPairs) {
    if (op == first) return second;
    if (op == second) return first;
  }
  return Op::kOther;
}

// The conjuncts that every branch has. One that may raise stays behind what guards it.
RexList CommonConjuncts(RexList branches, Arena& arena) {
  ArenaVector<const RexNode*> common(arena, Conjuncts(arena, branches[0]));
  for (const RexNode* branch : branches.subspan(1)) {
    if (common.empty()) break;
    ExpressionSet present(arena);
    for (const RexNode* conjunct : Conjuncts(arena, branch)) present.Insert(conjunct);
    const auto* end = std::remove_if(common.begin(), common.end(), [&](const RexNode* conjunct) {
      return conjunct->may_raise() || !present.Contains(conjunct);
    });
    common.resize(end - common.begin());
  }
  return common.span();
}

}  // namespace

const RexNode* SimplifyAndOr(const RexCall& call, RuleContext& cx) {
  const bool neutral = call.op() == Op::kAnd;
  ExpressionSet kept(cx.arena, call.operands().size());
  bool changed = false;
  for (const RexNode* operand : call.operands()) {
    if (IsLiteral(operand, !neutral)) return operand;
    changed |= IsLiteral(operand, neutral) || !kept.Insert(operand) || operand->op() == call.op();
  }
  if (!changed) return nullptr;
  return neutral ? cx.rex.And(kept.items()) : cx.rex.Or(kept.items());
}

const RexNode* PushDownNot(const RexCall& call, RuleContext& cx) {
  const RexNode* operand = call.operand(0);
  const Op op = operand->op();
  if (op == Op::kNot) return operand->operand(0);
  if (op == Op::kAnd || op == Op::kOr) {
    ArenaVector<const RexNode*> negated(cx.arena, operand->operands().size());
    for (const RexNode* term : operand->operands()) negated.push_back(cx.rex.Not(term));
    return op == Op::kAnd ? cx.rex.Or(negated.span()) : cx.rex.And(negated.span());
  }
  const Op opposite = Opposite(op);
  return opposite == Op::kOther ? nullptr : cx.rex.Call(opposite, call.type(), operand->operands());
}

const RexNode* FactorOr(const RexCall& call, RuleContext& cx) {
  ExpressionSet factors(cx.arena);
  for (const RexNode* factor : CommonConjuncts(call.operands(), cx.arena)) factors.Insert(factor);
  if (factors.size() == 0) return nullptr;

  ArenaVector<const RexNode*> branches(cx.arena, call.operands().size());
  ArenaVector<const RexNode*> rest(cx.arena);
  for (const RexNode* branch : call.operands()) {
    rest.clear();
    for (const RexNode* conjunct : Conjuncts(cx.arena, branch)) {
      if (!factors.Contains(conjunct)) rest.push_back(conjunct);
    }
    branches.push_back(cx.rex.And(rest.span()));
  }
  factors.Insert(cx.rex.Or(branches.span()));
  return cx.rex.And(factors.items());
}

}  // namespace aragonite
