// Calls of aggregate functions, and which query block each belongs to.

#include <algorithm>

#include "base/failure.h"
#include "validator/call.h"
#include "validator/expression.h"
#include "validator/select_block.h"

namespace aragonite {
namespace {

void CheckPlace(const Scope& scope, const SqlCall& call) {
  if (scope.in_aggregate) {
    Fail("NESTED_AGGREGATE_FUNCTION", call.span(), "an aggregate cannot stand inside another");
  }
  const Clause clause = scope.clause;
  if (scope.block != nullptr && (clause == Clause::kSelect || clause == Clause::kHaving)) return;
  if (clause == Clause::kOrderBy && scope.block->is_aggregated()) return;
  const char* error_class = clause == Clause::kWhere     ? "INVALID_WHERE_CONDITION"
                            : clause == Clause::kGroupBy ? "GROUP_BY_AGGREGATE"
                                                         : "UNSUPPORTED_EXPR_FOR_OPERATOR";
  Fail(error_class, call.span(), "an aggregate cannot stand in ", ClauseName(clause),
       clause == Clause::kOrderBy ? " of a query that does not aggregate" : "");
}

// An aggregate that reads only outer columns belongs to the innermost query that has one of them.
const Scope& OwnerOf(const Scope& scope, const RexNode* aggregate,
                     std::span<const OuterReference> references) {
  uint32_t depth = 0;
  for (const ColumnId id : aggregate->columns()) {
    const auto reference =
        std::find_if(references.begin(), references.end(),
                     [&](const OuterReference& r) { return r.column->id() == id; });
    if (reference == references.end()) return scope;
    depth = std::max(depth, reference->depth);
  }
  const Scope* owner = &scope;
  while (depth != 0 && owner->depth > depth) owner = owner->parent;
  return *owner;
}

const RexColumn* AddGroupingCall(Validator& cx, const Scope& scope, const SqlCall& call,
                                 Overloads overloads) {
  CheckPlace(scope, call);
  Scope inside = scope;
  inside.in_aggregate = true;
  const RexList arguments = ResolveArguments(cx, inside, call, overloads);
  SelectBlock& block = *scope.block;
  // Positions are not known yet; any will do to find the row and its type.
  ArenaVector<const RexNode*> positions(cx.arena);
  for (size_t i = 0; i < arguments.size(); ++i)
    positions.push_back(cx.rex.Literal(TypeKind::kInt, Value::Int(0)));
  const BoundArguments bound =
      BindArguments(cx, overloads, NameOf(call), call.span(), positions.span());
  for (const GroupingCall& earlier : block.grouping_calls) {
    if (earlier.function == bound.function &&
        std::equal(arguments.begin(), arguments.end(), earlier.arguments.begin(),
                   earlier.arguments.end())) {
      return earlier.column;
    }
  }
  const RexColumn* column =
      cx.rex.NewColumn(ColumnNameFor(block, call, *bound.function), bound.type);
  block.grouping_calls.push_back({column, bound.function, arguments, &call});
  block.aggregate_columns.Add(column->id());
  return column;
}

}  // namespace

std::string_view ColumnNameFor(const SelectBlock& block, const SqlCall& call,
                               const Function& function) {
  const SqlAlias* alias = block.current_alias;
  return alias != nullptr && &alias->expression() == &call ? alias->name().name() : function.name();
}

const RexNode* ResolveAggregateCall(Validator& cx, const Scope& scope, const SqlCall& call,
                                    Overloads overloads) {
  if (overloads[0]->op == Op::kGrouping) return AddGroupingCall(cx, scope, call, overloads);
  Scope inside = scope;
  inside.in_aggregate = true;
  const size_t first_reference = cx.outer_references.size();
  const RexAggregate* aggregate = ResolveAggregateFunction(cx, inside, call, overloads);
  const Scope& owner =
      OwnerOf(scope, aggregate, cx.outer_references.span().subspan(first_reference));
  CheckPlace(owner, call);

  SelectBlock& block = *owner.block;
  if (Reads(aggregate, block.aggregate_columns)) {
    Fail("NESTED_AGGREGATE_FUNCTION", call.span(),
         "an aggregate cannot read the result of another");
  }
  const RexColumn*& column = block.column_of[aggregate];
  if (column == nullptr) {
    column = cx.rex.NewColumn(ColumnNameFor(block, call, aggregate->function()), aggregate->type());
    block.aggregates.push_back({column, aggregate, &call});
    block.aggregate_columns.Add(column->id());
  }
  if (&owner != &scope) {
    if (aggregate->has_subquery())
      FailNotImplemented(call.span(), "a subquery in an aggregate of an outer query");
    // This query reads the aggregate, not its arguments.
    OuterReference* kept =
        std::remove_if(cx.outer_references.begin() + first_reference, cx.outer_references.end(),
                       [&](const OuterReference& r) { return r.depth == owner.depth; });
    cx.outer_references.resize(kept - cx.outer_references.begin());
    cx.outer_references.push_back({column, owner.depth});
  }
  return column;
}

}  // namespace aragonite
