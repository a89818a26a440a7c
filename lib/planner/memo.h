#pragma once

#include <initializer_list>
#include <span>

#include "base/arena_map.h"
#include "planner/cost_model.h"
#include "planner/requirement.h"
#include "rel/rel_builder.h"

// The search for the cheapest physical plan, after Cascades. Strategies give each group its
// alternatives once. The memo then finds a group's winner for each requirement that is made of it:
// an alternative that meets it, one that hands it to an input, or an enforcer.
namespace aragonite {

class Estimator;
class Memo;
struct Group;

struct Input {
  Group* group = nullptr;
  Requirement required = {};
};

// One way to make a group's rows.
struct Alternative {
  // Null if the rows are those of the only input, once it meets its requirement.
  const PhysicalOperator* op = nullptr;
  std::span<const Input> inputs;
  double own_cost = 0;
  // With the cheapest plan of each input: no plan of it costs less.
  double least_cost = 0;
  // The input that has no requirement and whose layout the operator keeps; may be null.
  const Input* steered = nullptr;
  // For the inputs' requirements as they stand, once it is known.
  const PhysicalNode* plan = nullptr;
  Alternative* next = nullptr;
};

struct Winner {
  Requirement required;
  // Null if there is none that costs less than `limit`.
  const PhysicalNode* plan = nullptr;
  double limit = 0;
  Winner* next = nullptr;
};

// The plans that give the same rows: those of a logical operator, or of a step towards them.
struct Group {
  // Its rows are as wide as this operator's.
  const RelNode* logical = nullptr;
  double rows = 0;
  // Negative until it is asked for.
  double row_bytes = -1;
  Alternative* alternatives = nullptr;
  Alternative* last_alternative = nullptr;
  // The winner when nothing is required.
  const PhysicalNode* cheapest = nullptr;
  Winner* winners = nullptr;
  uint32_t searches = 0;
  // Whether a requirement might be met here in a better way than by an enforcer on top.
  bool offers_layouts = false;
};

// Adds to `group` the ways it knows to implement `group.logical`, which is of one of its kinds.
struct Strategy {
  RelKindMask kinds;
  void (*implement)(Memo& memo, Group& group);
};

class Memo {
 public:
  Memo(RelBuilder& rel, Estimator& estimator, std::span<const Strategy> strategies);
  Memo(const Memo&) = delete;
  Memo& operator=(const Memo&) = delete;

  [[nodiscard]] RelBuilder& rel() const { return rel_; }
  [[nodiscard]] RexBuilder& rex() const { return rel_.rex(); }
  [[nodiscard]] Arena& arena() const { return arena_; }
  [[nodiscard]] const Settings& settings() const { return rex().settings(); }
  [[nodiscard]] Estimator& estimator() const { return estimator_; }
  // The plans of the shared subplans met so far, by the ids of their labels.
  ArenaMap<uint32_t, const PhysicalNode*>& definitions() { return definitions_; }

  // The group of a logical operator, with its alternatives.
  Group* GroupOf(const RelNode* node);
  // An empty group, for a step such as a partial aggregation.
  Group* NewGroup(const RelNode* logical, double rows);
  // With the expressions and columns of `logical`.
  PhysicalOperator* NewOperator(PhysicalKind kind, const RelNode* logical,
                                Phase phase = Phase::kComplete);

  // The inputs' groups must be complete. Of alternatives that cost the same, the first wins.
  Alternative& Add(Group& group, const PhysicalOperator* op, double cost,
                   std::span<const Input> inputs);
  Alternative& Add(Group& group, const PhysicalOperator* op, double cost,
                   std::initializer_list<Input> inputs) {
    return Add(group, op, cost, std::span(inputs.begin(), inputs.size()));
  }
  // Lets what is required of `group` be asked of that input of one of its alternatives instead.
  static void Steer(Group& group, Alternative& alternative, size_t input);

  const PhysicalNode* Cheapest(Group* group);
  Volume VolumeOf(Group* group);

 private:
  // Each of these gives null unless it finds a plan that costs less than `limit`.
  const PhysicalNode* Optimize(Group& group, const Requirement& required, double limit);
  const PhysicalNode* Search(Group& group, const Requirement& required, double limit);
  const PhysicalNode* Enforce(Group& group, const Requirement& required, double limit);
  const PhysicalNode* Try(Group& group, Alternative& alternative, const Requirement& required,
                          double limit);
  const PhysicalNode* Build(Group& group, const Alternative& alternative,
                            const Requirement* of_steered, double limit);

  RelBuilder& rel_;
  Arena& arena_;
  Estimator& estimator_;
  std::span<const Strategy> strategies_;
  // By the ids of logical operators.
  ArenaVector<Group*> groups_;
  ArenaMap<uint32_t, const PhysicalNode*> definitions_;
};

}  // namespace aragonite
