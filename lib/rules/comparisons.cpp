#include "rules/expression_rules.h"
#include "types/cast.h"

namespace aragonite {
namespace {

// BETWEEN reads its value once, and a range reads it twice.
constexpr uint32_t kMaxRepeatedSize = 16;

Op Mirrored(Op op) {
  if (op == Op::kLess) return Op::kGreater;
  if (op == Op::kGreater) return Op::kLess;
  if (op == Op::kLessEqual) return Op::kGreaterEqual;
  if (op == Op::kGreaterEqual) return Op::kLessEqual;
  return op;
}

// The literal of type `narrow` that is cast to exactly `node`; null if there is none.
const RexNode* NarrowLiteral(const RexNode* node, DataType narrow, RuleContext& cx) {
  const auto* literal = node->TryAs<RexLiteral>();
  if (literal == nullptr) return nullptr;
  if (literal->value().is_null()) return cx.rex.Null(narrow);
  const auto cast = [&](Value value, DataType from, DataType to) {
    return CastValue(cx.arena, value, from, to, CastMode::kTry, cx.rex.settings().zone);
  };
  const Value narrowed = cast(literal->value(), node->type(), narrow);
  if (narrowed.is_null() || cast(narrowed, narrow, node->type()) != literal->value()) {
    return nullptr;
  }
  return cx.rex.Literal(narrow, narrowed);
}

}  // namespace

const RexNode* PutLiteralLast(const RexCall& call, RuleContext& cx) {
  if (!call.operand(0)->Is<RexLiteral>() || call.operand(1)->Is<RexLiteral>()) return nullptr;
  return cx.rex.Predicate(Mirrored(call.op()), {call.operand(1), call.operand(0)});
}

const RexNode* ExpandBetween(const RexCall& call, RuleContext& cx) {
  const RexNode* value = call.operand(0);
  if (value->is_volatile() || value->has_subquery() || value->tree_size() > kMaxRepeatedSize) {
    return nullptr;
  }
  const RexNode* lower = cx.rex.Predicate(Op::kGreaterEqual, {value, call.operand(1)});
  return cx.rex.And(lower, cx.rex.Predicate(Op::kLessEqual, {value, call.operand(2)}));
}

const RexNode* SingleInToEqual(const RexCall& call, RuleContext& cx) {
  if (call.operands().size() != 2 || call.operand(0)->type().is_nested()) return nullptr;
  return cx.rex.Call(Op::kEqual, call.type(), call.operands());
}

const RexNode* UnwrapCast(const RexCall& call, RuleContext& cx) {
  const RexNode* cast = call.operand(0);
  if (cast->op() != Op::kCast || !call.operand(1)->Is<RexLiteral>()) return nullptr;
  const DataType narrow = cast->operand(0)->type();
  if (!narrow.is_numeric() || !cast->type().is_numeric() || !IsLosslessCast(narrow, cast->type())) {
    return nullptr;
  }
  ArenaVector<const RexNode*> operands(cx.arena, call.operands().size());
  operands.push_back(cast->operand(0));
  for (const RexNode* operand : call.operands().subspan(1)) {
    operands.push_back(NarrowLiteral(operand, narrow, cx));
    if (operands.back() == nullptr) return nullptr;
  }
  return cx.rex.Call(call.function(), call.type(), operands.span());
}

}  // namespace aragonite
