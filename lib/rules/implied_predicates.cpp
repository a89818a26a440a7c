#include "rules/implied_predicates.h"

#include <algorithm>

#include "rex/rex_walk.h"
#include "rules/expression_set.h"
#include "rules/simplifier.h"

namespace aragonite {
namespace {

// Bounds the work on generated conditions, with thousands of restrictions and equalities.
constexpr size_t kMaxRestrictions = 512;

bool EquatesColumns(const RexNode* conjunct) {
  return (conjunct->op() == Op::kEqual || conjunct->op() == Op::kNullSafeEqual) &&
         conjunct->operand(0)->Is<RexColumn>() && conjunct->operand(1)->Is<RexColumn>() &&
         conjunct->operand(0)->type() == conjunct->operand(1)->type();
}

// It compares a column with literals, and so cannot tell equal values apart, such as 0.0 and -0.0.
bool RestrictsColumn(const RexNode* conjunct) {
  if (!IsComparison(conjunct->op()) && conjunct->op() != Op::kIn) return false;
  const RexList operands = conjunct->operands();
  return operands[0]->Is<RexColumn>() && !conjunct->may_raise() &&
         std::all_of(operands.begin() + 1, operands.end(),
                     [](const RexNode* operand) { return operand->Is<RexLiteral>(); });
}

}  // namespace

RexList InferAcrossEqualities(RexList conjuncts, RuleContext& cx) {
  ArenaVector<const RexNode*> equalities(cx.arena);
  ColumnSetBuilder equated(cx.arena);
  for (const RexNode* conjunct : conjuncts) {
    if (!EquatesColumns(conjunct)) continue;
    equalities.push_back(conjunct);
    equated.Add(conjunct->columns());
  }
  if (equalities.empty()) return {};
  ExpressionSet restrictions(cx.arena);
  for (const RexNode* conjunct : conjuncts) {
    if (RestrictsColumn(conjunct) && equated.Contains(conjunct->operand(0)->As<RexColumn>().id())) {
      restrictions.Insert(conjunct);
    }
  }
  const size_t given = restrictions.size();
  for (size_t i = 0; i < restrictions.size() && restrictions.size() < kMaxRestrictions; ++i) {
    const RexNode* restriction = restrictions.items()[i];
    const RexNode* column = restriction->operand(0);
    for (const RexNode* equality : equalities) {
      if (equality->operand(0) != column && equality->operand(1) != column) continue;
      const std::span<const RexNode*> operands = cx.arena.Copy(restriction->operands());
      operands[0] = equality->operand(equality->operand(0) == column ? 1 : 0);
      restrictions.Insert(cx.rex.WithOperands(restriction, operands));
    }
  }
  return restrictions.items().subspan(given);
}

const RexNode* ImpliedByOr(const RexNode* disjunction, const ColumnSet& columns, RuleContext& cx) {
  ArenaVector<const RexNode*> branches(cx.arena);
  ArenaVector<const RexNode*> kept(cx.arena);
  for (const RexNode* branch : disjunction->operands()) {
    kept.clear();
    for (const RexNode* conjunct : Conjuncts(cx.arena, branch)) {
      if (conjunct->columns().IsSubsetOf(columns) && !conjunct->may_raise() &&
          !conjunct->is_volatile() && !conjunct->has_subquery()) {
        kept.push_back(conjunct);
      }
    }
    if (kept.empty()) return nullptr;
    branches.push_back(cx.rex.And(kept.span()));
  }
  return SimplifyCondition(cx.rex.Or(branches.span()), cx);
}

}  // namespace aragonite
