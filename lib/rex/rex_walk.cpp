#include "rex/rex_walk.h"

#include "base/map_list.h"
#include "rex/rex_memo.h"

namespace aragonite {
namespace {

struct Rewriter {
  const RexNode* Rewrite(const RexNode* node) {
    return memo.Get(node, [&] {
      if (const RexNode* replacement = replace(node)) return replacement;
      const RexList operands = MapList(rex.arena(), node->operands(),
                                       [&](const RexNode* operand) { return Rewrite(operand); });
      return operands.data() == node->operands().data() ? node : rex.WithOperands(node, operands);
    });
  }

  RexBuilder& rex;
  FunctionRef<const RexNode*(const RexNode*)> replace;
  RexMemo<const RexNode*> memo;
};

struct Finder {
  const RexNode* Find(const RexNode* node) {
    return memo.Get(node, [&]() -> const RexNode* {
      if (matches(node)) return node;
      for (const RexNode* operand : node->operands()) {
        if (const RexNode* found = Find(operand)) return found;
      }
      return nullptr;
    });
  }

  FunctionRef<bool(const RexNode*)> matches;
  RexMemo<const RexNode*> memo;
};

}  // namespace

const RexNode* RewriteTopDown(RexBuilder& rex, const RexNode* node,
                              FunctionRef<const RexNode*(const RexNode*)> replace) {
  return Rewriter{rex, replace, RexMemo<const RexNode*>(rex.arena())}.Rewrite(node);
}

const RexNode* FindNode(Arena& arena, const RexNode* node,
                        FunctionRef<bool(const RexNode*)> matches) {
  return Finder{matches, RexMemo<const RexNode*>(arena)}.Find(node);
}

RexList Conjuncts(Arena& arena, const RexNode* condition) {
  if (condition->op() == Op::kAnd) return condition->operands();
  if (IsLiteral(condition, true)) return {};
  return {arena.New<const RexNode*>(condition), 1};
}

}  // namespace aragonite
