#include "planner/join_keys.h"

#include <algorithm>
#include <optional>

#include "base/stack_guard.h"
#include "rel/properties.h"
#include "rex/nullability.h"
#include "rex/rex_walk.h"

namespace aragonite {
namespace {

// What it comes to when a conjunct is NULL.
enum class Unknown : uint8_t { kIsFalse, kIsTrue, kIsKept };

bool IsKeyOf(const RexNode* value, const RelNode* side) {
  return !value->columns().empty() && value->columns().IsSubsetOf(side->output_columns());
}

class ConditionSplitter {
 public:
  ConditionSplitter(RexBuilder& rex, const RelJoin& join)
      : rex_(rex),
        join_(join),
        at_top_(join.join_kind() == JoinKind::kMark ? Unknown::kIsKept : Unknown::kIsFalse),
        keys_(rex.arena(), 2),
        residual_(rex.arena()) {}

  JoinCondition Split() {
    if (IsLiteral(join_.condition(), true)) return {};
    Add(join_.condition(), at_top_);
    if (keys_.empty()) {
      const bool null_aware =
          join_.join_kind() == JoinKind::kAnti || join_.join_kind() == JoinKind::kMark;
      if (!wildcard_ || !null_aware) return {{}, join_.condition()};
      keys_.push_back(*wildcard_);
      const auto* end = std::remove(residual_.begin(), residual_.end(), implied_by_wildcard_);
      residual_.resize(end - residual_.begin());
    }
    return {keys_.span(), residual_.empty() ? nullptr : rex_.And(residual_.span())};
  }

 private:
  // IS TRUE and IS NOT FALSE both distribute over AND.
  void Add(const RexNode* node, Unknown unknown) {
    CheckStack(join_.span());
    if (node->op() == Op::kAnd) {
      for (const RexNode* operand : node->operands()) Add(operand, unknown);
    } else if (node->op() == Op::kIsTrue) {
      Add(node->operand(0), Unknown::kIsFalse);
    } else if (node->op() == Op::kNot && node->operand(0)->op() == Op::kIsFalse) {
      Add(node->operand(0)->operand(0), Unknown::kIsTrue);
    } else {
      AddConjunct(node, unknown);
    }
  }

  void AddConjunct(const RexNode* node, Unknown unknown) {
    std::optional<JoinKey> key = AsKey(node);
    if (key &&
        (key->nulls == NullMatch::kNull || unknown == Unknown::kIsFalse || !HasNulls(*key))) {
      keys_.push_back(*key);
      return;
    }
    residual_.push_back(StandingAlone(node, unknown));
    if (key && !wildcard_) {
      wildcard_ = {key->left, key->right, NullMatch::kEverything};
      // Otherwise the residual still has to tell NULL from TRUE.
      if (unknown == Unknown::kIsTrue) implied_by_wildcard_ = residual_.back();
    }
  }

  [[nodiscard]] std::optional<JoinKey> AsKey(const RexNode* node) const {
    if (node->op() != Op::kEqual && node->op() != Op::kNullSafeEqual) return std::nullopt;
    const RexNode* a = node->operand(0);
    const RexNode* b = node->operand(1);
    if (node->is_volatile() || a->type() != b->type()) return std::nullopt;
    if (!IsKeyOf(a, join_.left())) std::swap(a, b);
    if (!IsKeyOf(a, join_.left()) || !IsKeyOf(b, join_.right())) return std::nullopt;
    return JoinKey{a, b, node->op() == Op::kEqual ? NullMatch::kNothing : NullMatch::kNull};
  }

  [[nodiscard]] bool HasNulls(const JoinKey& key) const {
    return MayBeNull(key.left, NotNullColumns(rex_.arena(), join_.left())) ||
           MayBeNull(key.right, NotNullColumns(rex_.arena(), join_.right()));
  }

  const RexNode* StandingAlone(const RexNode* node, Unknown unknown) {
    if (unknown == at_top_) return node;
    if (unknown == Unknown::kIsFalse) return rex_.Predicate(Op::kIsTrue, {node});
    return rex_.Not(rex_.Predicate(Op::kIsFalse, {node}));
  }

  RexBuilder& rex_;
  const RelJoin& join_;
  Unknown at_top_;
  ArenaVector<JoinKey> keys_;
  ArenaVector<const RexNode*> residual_;
  std::optional<JoinKey> wildcard_;
  const RexNode* implied_by_wildcard_ = nullptr;
};

}  // namespace

JoinCondition SplitJoinCondition(RexBuilder& rex, const RelJoin& join) {
  return ConditionSplitter(rex, join).Split();
}

}  // namespace aragonite
