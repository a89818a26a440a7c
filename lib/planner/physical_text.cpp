#include "aragonite/catalog/table.h"
#include "aragonite/planner/physical_node.h"
#include "base/concat.h"
#include "base/stack_guard.h"
#include "planner/planner.h"
#include "rel/rel_text.h"
#include "rex/rex_text.h"
#include "rex/rex_walk.h"

namespace aragonite {
namespace {

std::string_view JoinName(JoinKind kind) {
  constexpr std::string_view kNames[] = {"inner", "left", "right", "full",
                                         "semi",  "anti", "mark",  "single"};
  return kNames[static_cast<size_t>(kind)];
}

class PhysicalOutliner {
 public:
  explicit PhysicalOutliner(TimeZone zone) : zone_(zone) {}

  void Add(const PhysicalNode& node, uint32_t depth, Outline& outline) const {
    CheckStack();
    const RelNode* logical = node.op().logical;
    outline.push_back({depth, std::string(KindName(node.kind())), Details(node),
                       node.estimated_rows(), logical != nullptr ? logical->span() : SourceSpan()});
    for (const PhysicalNode* input : node.inputs()) Add(*input, depth + 1, outline);
  }

 private:
  [[nodiscard]] std::string Text(const RexNode* node) const { return FormatRex(node, zone_); }

  [[nodiscard]] std::string Joined(RexList nodes) const {
    std::string out;
    Separator comma(", ");
    for (const RexNode* node : nodes) Append(out, comma(), Text(node));
    return out;
  }

  [[nodiscard]] std::string Details(const PhysicalNode& node) const {
    const PhysicalOperator& op = node.op();
    if (op.join != nullptr) return JoinDetails(op);
    switch (op.kind) {
      case PhysicalKind::kExchange:
        return ExchangeDetails(node);
      case PhysicalKind::kSort:
        return Concat('[', Joined(op.expressions), ']');
      case PhysicalKind::kTopN:
        return Concat(LimitDetails(op), " [", Joined(op.expressions), ']');
      case PhysicalKind::kLimit:
        return LimitDetails(op);
      case PhysicalKind::kWindow:
        return WindowDetails(op);
      case PhysicalKind::kHashAggregate:
        return Concat(PhaseName(op.phase, "partial ", "final "), LogicalDetails(op));
      case PhysicalKind::kHashSetOperation:
      default:
        return LogicalDetails(op);
    }
  }

  [[nodiscard]] std::string LogicalDetails(const PhysicalOperator& op) const {
    return OutlinePlan(op.logical, zone_)[0].details;
  }

  static std::string_view PhaseName(Phase phase, std::string_view first, std::string_view second) {
    if (phase == Phase::kComplete) return "";
    return phase == Phase::kPartial ? first : second;
  }

  static std::string LimitDetails(const PhysicalOperator& op) {
    std::string out(PhaseName(op.phase, "local ", "global "));
    out += op.count == RelLimit::kAll ? "all" : Concat(op.count);
    if (op.offset > 0) Append(out, " offset ", op.offset);
    return out;
  }

  [[nodiscard]] std::string WindowDetails(const PhysicalOperator& op) const {
    std::string out = "[";
    Separator comma(", ");
    for (size_t i = 0; i < op.columns.size(); ++i) {
      Append(out, comma(), Text(op.expressions[i]), " AS ", Text(op.columns[i]));
    }
    return out + ']';
  }

  [[nodiscard]] std::string ExchangeDetails(const PhysicalNode& node) const {
    const Distribution& target = node.distribution();
    if (target.kind == DistributionKind::kSingle) return "single";
    if (target.kind == DistributionKind::kBroadcast) return "broadcast";
    return Concat(target.kind == DistributionKind::kHash ? "hash" : "range", "partitioning(",
                  Joined(node.op().expressions), ", ", target.partitions, ')');
  }

  [[nodiscard]] std::string JoinDetails(const PhysicalOperator& op) const {
    const auto& join = op.logical->As<RelJoin>();
    std::string out(JoinName(join.join_kind()));
    if (join.join_kind() == JoinKind::kMark) Append(out, ' ', Text(join.mark()));
    if (op.kind != PhysicalKind::kLateralJoin) {
      Append(out, ", build ", op.build_side == JoinSide::kLeft ? "left" : "right");
    }
    if (!op.join->keys.empty()) {
      out += op.join->keys[0].nulls == NullMatch::kEverything ? ", null-aware keys [" : ", keys [";
      Separator comma(", ");
      for (const JoinKey& key : op.join->keys) {
        Append(out, comma(), Text(key.left), key.nulls == NullMatch::kNull ? " <=> " : " = ",
               Text(key.right));
      }
      out += ']';
    }
    if (op.join->residual != nullptr && !IsLiteral(op.join->residual, true)) {
      Append(out, ", on ", Text(op.join->residual));
    }
    return out;
  }

  TimeZone zone_;
};

}  // namespace

std::string_view KindName(PhysicalKind kind) {
  constexpr std::string_view kNames[] = {"Scan",
                                         "Values",
                                         "Filter",
                                         "Project",
                                         "BroadcastHashJoin",
                                         "ShuffledHashJoin",
                                         "BroadcastNestedLoopJoin",
                                         "NestedLoopJoin",
                                         "LateralJoin",
                                         "HashAggregate",
                                         "Window",
                                         "Sort",
                                         "TopN",
                                         "Limit",
                                         "Union",
                                         "HashSetOperation",
                                         "With",
                                         "CteScan",
                                         "Exchange"};
  static_assert(std::size(kNames) == static_cast<size_t>(PhysicalKind::kExchange) + 1);
  return kNames[static_cast<size_t>(kind)];
}

Outline OutlinePlan(const PhysicalPlan& plan, TimeZone zone) {
  Outline outline;
  PhysicalOutliner(zone).Add(*plan.root, 0, outline);
  return outline;
}

}  // namespace aragonite
