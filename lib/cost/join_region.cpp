#include "cost/join_region.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/stack_guard.h"
#include "cost/composite_keys.h"
#include "cost/disjoint_sets.h"
#include "cost/estimator.h"
#include "cost/selectivity.h"
#include "rex/rex_walk.h"

namespace aragonite {
namespace {

constexpr size_t kMostRelationsSearched = 24;

bool IsTransparent(const RelNode* node) {
  if (const auto* filter = node->TryAs<RelFilter>()) return !filter->condition()->is_volatile();
  return node->Is<RelProject>() &&
         std::equal(node->columns().begin(), node->columns().end(), node->expressions().begin());
}

// Conjuncts come in the order in which they were checked.
void Collect(Arena& arena, const RelNode* node, ArenaVector<const RelNode*>& relations,
             ArenaVector<const RexNode*>& conjuncts) {
  CheckStack();
  for (const RelNode* input : node->inputs()) {
    if (!node->Is<RelJoin>() || IsJoinRegion(input)) {
      Collect(arena, input, relations, conjuncts);
    } else {
      relations.push_back(input);
    }
  }
  if (!node->Is<RelProject>()) conjuncts.append(Conjuncts(arena, node->expressions()[0]));
}

// An order of relations that does not depend on how they were joined.
std::pair<ColumnId, uint32_t> CanonicalRank(const RelNode* node) {
  const ColumnSet& columns = node->output_columns();
  return {columns.empty() ? ColumnId::kNone : *columns.begin(), node->id()};
}

}  // namespace

bool IsJoinRegion(const RelNode* node) {
  if ((node->kinds() & MaskOf(RelKind::kJoin)) == 0) return false;
  while (IsTransparent(node)) node = node->input();
  const auto* join = node->TryAs<RelJoin>();
  return join != nullptr && join->join_kind() == JoinKind::kInner && !join->is_lateral() &&
         !join->condition()->is_volatile();
}

// Equivalence classes of expressions that each read one relation.
class JoinRegion::Classes {
 public:
  struct Member {
    const RexNode* value;
    uint32_t relation;
    uint32_t number;
    uint32_t class_number = 0;
  };

  explicit Classes(Arena& arena) : members_(arena), numbers_(arena), sets_(arena, 0) {}

  uint32_t Add(const RexNode* value, uint32_t relation) {
    if (const uint32_t* number = numbers_.Find(value)) return *number;
    const uint32_t number = sets_.Add();
    numbers_.Insert(value, number);
    members_.push_back({value, relation, number});
    return number;
  }
  void Unite(uint32_t a, uint32_t b) { sets_.Unite(a, b); }

  // By class, then by relation.
  std::span<Member> Finish() {
    for (Member& member : members_) member.class_number = sets_.Find(member.number);
    std::sort(members_.begin(), members_.end(), [](const Member& a, const Member& b) {
      return std::tie(a.class_number, a.relation, a.number) <
             std::tie(b.class_number, b.relation, b.number);
    });
    return members_.span();
  }

 private:
  ArenaVector<Member> members_;
  ArenaMap<const RexNode*, uint32_t> numbers_;
  DisjointSets sets_;
};

const JoinRegion& JoinRegion::Extract(RelBuilder& rel, Estimator& estimator, const RelNode* root,
                                      FunctionRef<const RelNode*(const RelNode*)> rewrite) {
  ArenaVector<const RelNode*> relations(rel.arena());
  ArenaVector<const RexNode*> conjuncts(rel.arena());
  Collect(rel.arena(), root, relations, conjuncts);
  for (const RelNode*& relation : relations) relation = rewrite(relation);
  std::sort(relations.begin(), relations.end(),
            [](const RelNode* a, const RelNode* b) { return CanonicalRank(a) < CanonicalRank(b); });
  return *rel.arena().New<JoinRegion>(rel, estimator, relations.span(), conjuncts.span());
}

const JoinRegion& JoinRegion::OfSides(RelBuilder& rel, Estimator& estimator, const RelJoin& join) {
  Arena& arena = rel.arena();
  return *arena.New<JoinRegion>(rel, estimator, arena.Copy(join.inputs()),
                                Conjuncts(arena, join.condition()));
}

JoinRegion::JoinRegion(RelBuilder& rel, Estimator& estimator, std::span<const RelNode*> relations,
                       RexList conjuncts)
    : estimator_(estimator),
      relations_(relations),
      relation_of_(rel.arena()),
      key_values_(rel.arena()),
      predicates_(rel.arena()),
      final_conditions_(rel.arena()),
      graph_(Describe(rel, conjuncts)) {
  const std::span<uint32_t> all = rel.arena().NewArray<uint32_t>(relations_.size());
  std::iota(all.begin(), all.end(), 0);
  rows_ = graph_.Rows(rel.arena(), all);
  for (const RexNode* condition : final_conditions_) {
    rows_ *= EstimateSelectivity(
        condition, [&](const RexColumn* column) { return ColumnBeforeJoins(column); });
  }
}

uint32_t JoinRegion::RelationOf(ColumnId column) const {
  if (relations_.size() > kMostRelationsSearched) {
    const uint32_t* relation = relation_of_.Find(column);
    return relation != nullptr ? *relation : kNoRelation;
  }
  for (uint32_t i = 0; i < relations_.size(); ++i) {
    if (relations_[i]->output_columns().Contains(column)) return i;
  }
  return kNoRelation;
}

uint32_t JoinRegion::OnlyRelationOf(const RexNode* value) const {
  uint32_t only = kNoRelation;
  for (const ColumnId column : value->columns()) {
    const uint32_t relation = RelationOf(column);
    if (relation == kNoRelation) continue;
    if (only != kNoRelation && only != relation) return kNoRelation;
    only = relation;
  }
  return only;
}

ColumnEstimate JoinRegion::ColumnBeforeJoins(const RexColumn* column) const {
  const uint32_t relation = RelationOf(column->id());
  return relation == kNoRelation ? ColumnEstimate()
                                 : estimator_.Column(relations_[relation], column);
}

ColumnEstimate JoinRegion::Column(const RexColumn* column) const {
  const uint32_t relation = RelationOf(column->id());
  ColumnEstimate result = Thin(ColumnBeforeJoins(column), graph_.rows(relation), rows_);
  for (const auto [key, rank] : graph_.keys_of(relation)) {
    if (graph_.keys()[key].is_composite || key_value(key, rank) != column) continue;
    result.null_share = 0;
    for (const KeyMember& member : graph_.keys()[key].members) {
      if (member.is_guess) continue;
      result.distinct = std::min(result.distinct, member.distinct);
      result.domain = std::min(result.domain, member.domain);
      if (member.range.width() < result.range.width()) result.range = member.range;
    }
  }
  return result;
}

JoinGraph JoinRegion::Describe(RelBuilder& rel, RexList conjuncts) {
  Arena& arena = rel.arena();
  const auto count = static_cast<uint32_t>(relations_.size());
  for (uint32_t i = 0; count > kMostRelationsSearched && i < count; ++i) {
    for (const ColumnId column : relations_[i]->output_columns()) relation_of_.Insert(column, i);
  }

  Classes classes(arena);
  ArenaVector<JoinPredicate> predicates(arena);
  ColumnSet read_last;
  for (const RexNode* conjunct : conjuncts) {
    const bool is_movable = !conjunct->has_subquery() && !conjunct->is_volatile();
    if (is_movable && conjunct->op() == Op::kEqual) {
      const uint32_t left = OnlyRelationOf(conjunct->operand(0));
      const uint32_t right = OnlyRelationOf(conjunct->operand(1));
      if (left != kNoRelation && right != kNoRelation && left != right) {
        const uint32_t first = classes.Add(conjunct->operand(0), left);
        classes.Unite(first, classes.Add(conjunct->operand(1), right));
        continue;
      }
    }
    const JoinPredicate predicate = DescribePredicate(arena, conjunct);
    // One that may raise must not overtake what could be its guard.
    const bool is_guarded = conjunct->may_raise() && conjunct->columns().Intersects(read_last);
    if (is_movable && predicate.relations.size() > 1 && !is_guarded) {
      predicates.push_back(predicate);
      predicates_.push_back(conjunct);
    } else if (is_movable && predicate.relations.size() == 1 && !conjunct->may_raise()) {
      AddFilter(rel, predicate.relations[0], conjunct);
    } else {
      // Below the joins, one that may raise would see rows that it was spared.
      final_conditions_.push_back(conjunct);
      read_last = Union(arena, read_last, conjunct->columns());
    }
  }

  ArenaVector<SharedKey> keys(arena);
  AddKeys(rel, classes, keys);
  const auto columns = [&](const RexColumn* column) { return ColumnBeforeJoins(column); };
  AddCompositeKeys(arena, count, keys, [&](JoinGraph::Membership member) {
    return EstimateValue(key_value(member.key, member.rank), columns);
  });
  for (size_t i = 0; i < predicates.size(); ++i) {
    predicates[i].selectivity = EstimateSelectivity(predicates_[i], columns);
  }
  const std::span<double> rows = arena.NewArray<double>(count);
  for (uint32_t i = 0; i < count; ++i) rows[i] = estimator_.Rows(relations_[i]);
  return {arena, rows, keys.span(), predicates.span()};
}

void JoinRegion::AddFilter(RelBuilder& rel, uint32_t relation, const RexNode* condition) {
  const RelNode*& node = relations_[relation];
  const auto* filter = node->TryAs<RelFilter>();
  node = filter != nullptr && !filter->condition()->is_volatile()
             ? rel.Filter(filter->input(), rel.rex().And(filter->condition(), condition))
             : rel.Filter(node, condition);
}

void JoinRegion::AddKeys(RelBuilder& rel, Classes& classes, ArenaVector<SharedKey>& keys) {
  Arena& arena = rel.arena();
  // Members of a class that share a relation are compared there, and the first stands for all.
  const std::span<Classes::Member> all = classes.Finish();
  size_t count = 0;
  for (const Classes::Member member : all) {
    const Classes::Member* last = count > 0 ? &all[count - 1] : nullptr;
    if (last == nullptr || last->class_number != member.class_number ||
        last->relation != member.relation) {
      all[count++] = member;
      continue;
    }
    const RexNode* equal = rel.rex().Predicate(Op::kEqual, {last->value, member.value});
    AddFilter(rel, member.relation, equal);
  }

  struct Described {
    KeyMember member;
    const RexNode* value;
  };
  ArenaVector<Described> described(arena);
  for (size_t i = 0; i < count; ++i) {
    const ColumnEstimate value = EstimateValue(
        all[i].value, [&](const RexColumn* column) { return ColumnBeforeJoins(column); });
    described.push_back({{.relation = all[i].relation,
                          .is_guess = value.is_guess,
                          .domain = value.domain,
                          .distinct = value.distinct,
                          .not_null_share = 1 - value.null_share,
                          .range = value.range},
                         all[i].value});
    if (i + 1 < count && all[i + 1].class_number == all[i].class_number) continue;

    std::sort(described.begin(), described.end(), [](const Described& a, const Described& b) {
      return std::tie(a.member.domain, a.member.distinct, a.member.relation) <
             std::tie(b.member.domain, b.member.distinct, b.member.relation);
    });
    ArenaVector<KeyMember> members(arena, described.size());
    ArenaVector<const RexNode*> values(arena, described.size());
    for (const Described& one : described) {
      members.push_back(one.member);
      values.push_back(one.value);
    }
    keys.push_back({.members = members.span()});
    key_values_.push_back(values.span());
    described.clear();
  }
}

JoinPredicate JoinRegion::DescribePredicate(Arena& arena, const RexNode* condition) const {
  ArenaVector<uint32_t> relations(arena);
  // Appends the new relations of `value`; false if it reads one of the first `fixed`.
  const auto add_relations = [&](const RexNode* value, size_t fixed) {
    bool is_apart = true;
    for (const ColumnId column : value->columns()) {
      const uint32_t relation = RelationOf(column);
      if (relation == kNoRelation) continue;
      const auto index = static_cast<size_t>(
          std::find(relations.begin(), relations.end(), relation) - relations.begin());
      if (index == relations.size()) relations.push_back(relation);
      is_apart &= index >= fixed;
    }
    return is_apart;
  };
  size_t left_count = 0;
  if (IsComparison(condition->op())) {
    add_relations(condition->operand(0), 0);
    left_count = relations.size();
    if (!add_relations(condition->operand(1), left_count) || left_count == relations.size()) {
      left_count = 0;
    }
  } else {
    add_relations(condition, 0);
  }
  if (relations.size() == 2) left_count = 1;
  return {.relations = relations.span(), .left_count = static_cast<uint32_t>(left_count)};
}

}  // namespace aragonite
