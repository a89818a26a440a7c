// A function that is known only by its class is taken for a scalar, until the grouping shows that
// it can only be an aggregate.

#include "rex/rex_walk.h"
#include "validator/routine.h"
#include "validator/select_block.h"

namespace aragonite {
namespace {

const Routine* ClassCalledBy(const RexNode* node) {
  const auto* call = node->TryAs<RexCall>();
  if (call == nullptr || !call->function().Has(kDeclared)) return nullptr;
  const Routine* routine = &RoutineOf(call->function());
  return routine->origin == RoutineOrigin::kClass ? routine : nullptr;
}

class AggregateFinder {
 public:
  AggregateFinder(Validator& cx, SelectBlock& block) : cx_(cx), block_(block) {
    for (const Definition& key : block.keys) keys_.Insert(key.value, true);
    for (const Definition& definition : block.definitions) computed_.Add(definition.column->id());
  }

  const RexNode* Rewrite(const RexNode* value, const SqlNode* source) {
    return RewriteTopDown(cx_.rex, value, [&](const RexNode* node) -> const RexNode* {
      if (keys_.Find(node) != nullptr) return node;
      const Routine* routine = ClassCalledBy(node);
      if (routine == nullptr || Reads(node, block_.aggregate_columns) || Reads(node, computed_) ||
          !ReadsUngrouped(node)) {
        return nullptr;
      }
      const RexAggregate* aggregate = cx_.rex.Aggregate(
          {routine->As(FunctionKind::kAggregate)[0], node->type(), node->operands()});
      const RexColumn*& column = block_.column_of[aggregate];
      if (column == nullptr) {
        column = cx_.rex.NewColumn(routine->name.name, node->type());
        block_.aggregates.push_back({column, aggregate, source});
        block_.aggregate_columns.Add(column->id());
      }
      return column;
    });
  }

 private:
  bool ReadsUngrouped(const RexNode* value) {
    bool found = false;
    RewriteTopDown(cx_.rex, value, [&](const RexNode* node) -> const RexNode* {
      if (keys_.Find(node) != nullptr) return node;
      found = found || (node->Is<RexColumn>() && Reads(node, block_.input_columns));
      return nullptr;
    });
    return found;
  }

  Validator& cx_;
  SelectBlock& block_;
  ArenaMap<const RexNode*, bool> keys_{cx_.arena};
  ColumnSetBuilder computed_{cx_.arena};
};

}  // namespace

void FindClassAggregates(Validator& cx, SelectBlock& block) {
  if (!cx.environment.catalog.has_routines()) return;
  AggregateFinder finder(cx, block);
  for (Definition& definition : block.definitions) {
    definition.value = finder.Rewrite(definition.value, definition.source);
  }
  if (block.result.having != nullptr) {
    block.result.having = finder.Rewrite(block.result.having, block.having_source);
  }
}

}  // namespace aragonite
