#pragma once

#include <span>

#include "aragonite/base/function_ref.h"
#include "base/arena_map.h"
#include "cost/join_graph.h"
#include "rel/rel_builder.h"

namespace aragonite {

class Estimator;

// Whether `node` is an inner join that may be reordered, or stands on one with nothing between but
// filters that may be moved and projections that only pass columns through.
bool IsJoinRegion(const RelNode* node);

// Inner joins taken apart into relations and conditions, with the JoinGraph that describes them.
// It is the same however the joins were nested.
class JoinRegion {
 public:
  static constexpr uint32_t kNoRelation = UINT32_MAX;

  // Of the largest region under `root`, which IsJoinRegion. Each relation is first put through
  // `rewrite`, which keeps its columns.
  static const JoinRegion& Extract(RelBuilder& rel, Estimator& estimator, const RelNode* root,
                                   FunctionRef<const RelNode*(const RelNode*)> rewrite);
  // Of `join` as if it were inner: relation 0 is its left side, and 1 its right.
  static const JoinRegion& OfSides(RelBuilder& rel, Estimator& estimator, const RelJoin& join);

  // Takes over `relations`.
  JoinRegion(RelBuilder& rel, Estimator& estimator, std::span<const RelNode*> relations,
             RexList conjuncts);

  [[nodiscard]] const JoinGraph& graph() const { return graph_; }
  // With the conditions that read nothing else.
  [[nodiscard]] const RelNode* relation(uint32_t index) const { return relations_[index]; }
  // The expression behind a member of a key that is not composite.
  [[nodiscard]] const RexNode* key_value(uint32_t key, uint32_t rank) const {
    return key_values_[key][rank];
  }
  // The condition behind one of the graph's predicates.
  [[nodiscard]] const RexNode* predicate(uint32_t index) const { return predicates_[index]; }
  // What is to be checked after all the joins.
  [[nodiscard]] RexList final_conditions() const { return final_conditions_.span(); }

  // Of the whole region; they may be fewer than one.
  [[nodiscard]] double rows() const { return rows_; }
  [[nodiscard]] ColumnEstimate Column(const RexColumn* column) const;

 private:
  class Classes;

  // kNoRelation for an outer reference.
  [[nodiscard]] uint32_t RelationOf(ColumnId column) const;
  // kNoRelation unless it reads exactly one.
  [[nodiscard]] uint32_t OnlyRelationOf(const RexNode* value) const;
  [[nodiscard]] ColumnEstimate ColumnBeforeJoins(const RexColumn* column) const;

  JoinGraph Describe(RelBuilder& rel, RexList conjuncts);
  void AddFilter(RelBuilder& rel, uint32_t relation, const RexNode* condition);
  void AddKeys(RelBuilder& rel, Classes& classes, ArenaVector<SharedKey>& keys);
  JoinPredicate DescribePredicate(Arena& arena, const RexNode* condition) const;

  Estimator& estimator_;
  std::span<const RelNode*> relations_;
  // Filled only where there are too many relations to search.
  ArenaMap<ColumnId, uint32_t> relation_of_;
  ArenaVector<RexList> key_values_;
  ArenaVector<const RexNode*> predicates_;
  ArenaVector<const RexNode*> final_conditions_;
  JoinGraph graph_;
  double rows_ = 0;
};

}  // namespace aragonite
