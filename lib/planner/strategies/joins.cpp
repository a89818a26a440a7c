#include "planner/join_keys.h"
#include "planner/layout.h"
#include "planner/strategies/co_partitioning.h"
#include "planner/strategies/strategies.h"

namespace aragonite {
namespace {

class JoinAlternatives {
 public:
  JoinAlternatives(Memo& memo, Group& group, Group* left, Group* right)
      : memo_(memo), group_(group), join_(group.logical->As<RelJoin>()), sides_{left, right} {}

  void AddLateral() {
    if (PreservesSide(join_.join_kind(), JoinSide::kRight)) return;
    condition_ = memo_.arena().New<JoinCondition>(JoinCondition{{}, join_.condition()});
    const double cost = LateralJoinCost(sides_[0]->rows, memo_.Cheapest(sides_[1])->cost());
    memo_.Add(group_, NewJoin(PhysicalKind::kLateralJoin, JoinSide::kRight), cost,
              {{sides_[0]}, {sides_[1], Requirement::Single()}});
  }

  void AddAll() {
    condition_ = memo_.arena().New<JoinCondition>(SplitJoinCondition(memo_.rex(), join_));
    const bool partitionable = is_hashed() && condition_->keys[0].nulls != NullMatch::kEverything;
    const auto threshold = static_cast<double>(memo_.settings().broadcast_threshold_bytes);
    bool broadcasts = false;
    for (const JoinSide side : {JoinSide::kRight, JoinSide::kLeft}) {
      // Each partition would give the rows of a preserved side that it alone does not match.
      if (threshold < 0 || PreservesSide(join_.join_kind(), side)) continue;
      // Without keys the only other way is one partition, which has to hold as much.
      if (partitionable && memo_.VolumeOf(sides_[IndexOf(side)]).bytes() > threshold) continue;
      AddBroadcast(side);
      broadcasts = true;
    }
    if (partitionable) {
      AddPartitioned(KeysOf(&JoinKey::left), KeysOf(&JoinKey::right));
    } else if (!broadcasts ||
               (IsSingle(memo_.Cheapest(sides_[0])) && IsSingle(memo_.Cheapest(sides_[1])))) {
      AddPartitioned({}, {});
    }
  }

 private:
  [[nodiscard]] bool is_hashed() const { return !condition_->keys.empty(); }

  void AddBroadcast(JoinSide build) {
    Input inputs[] = {{sides_[0]}, {sides_[1]}};
    inputs[IndexOf(build)].required = Requirement::Broadcast();
    const auto kind =
        is_hashed() ? PhysicalKind::kBroadcastHashJoin : PhysicalKind::kBroadcastNestedLoopJoin;
    Memo::Steer(group_, memo_.Add(group_, NewJoin(kind, build), Cost(build), inputs),
                IndexOf(Opposite(build)));
  }

  // Both build sides need the same of the inputs, so only the cheaper is offered.
  void AddPartitioned(RexList left_keys, RexList right_keys) {
    const JoinSide build = MayBuildLeft() && Cost(JoinSide::kLeft) < Cost(JoinSide::kRight)
                               ? JoinSide::kLeft
                               : JoinSide::kRight;
    const auto kind = is_hashed() ? PhysicalKind::kShuffledHashJoin : PhysicalKind::kNestedLoopJoin;
    AddCoPartitioned(memo_, group_, NewJoin(kind, build), Cost(build), sides_[0], left_keys,
                     sides_[1], right_keys);
  }

  // A build row can remember that it was matched, but no more than that.
  [[nodiscard]] bool MayBuildLeft() const {
    if (is_hashed() && condition_->keys[0].nulls == NullMatch::kEverything) return false;
    return join_.join_kind() != JoinKind::kMark && join_.join_kind() != JoinKind::kSingle;
  }

  double Cost(JoinSide build) {
    const Volume held = memo_.VolumeOf(sides_[IndexOf(build)]);
    const double streamed = sides_[IndexOf(Opposite(build))]->rows;
    return is_hashed() ? HashJoinCost(held, streamed, group_.rows)
                       : NestedLoopJoinCost(held, streamed);
  }

  RexList KeysOf(const RexNode* JoinKey::*side) {
    ArenaVector<const RexNode*> values(memo_.arena(), condition_->keys.size());
    for (const JoinKey& key : condition_->keys) values.push_back(key.*side);
    return values.span();
  }

  const PhysicalOperator* NewJoin(PhysicalKind kind, JoinSide build) {
    PhysicalOperator* op = memo_.NewOperator(kind, &join_);
    op->build_side = build;
    op->join = condition_;
    return op;
  }

  Memo& memo_;
  Group& group_;
  const RelJoin& join_;
  Group* sides_[2];
  const JoinCondition* condition_ = nullptr;
};

}  // namespace

void ImplementJoin(Memo& memo, Group& group) {
  const auto& join = group.logical->As<RelJoin>();
  Group* left = memo.GroupOf(join.left());
  JoinAlternatives alternatives(memo, group, left, memo.GroupOf(join.right()));
  if (join.is_lateral()) {
    alternatives.AddLateral();
  } else {
    alternatives.AddAll();
  }
}

}  // namespace aragonite
