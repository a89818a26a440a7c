// Calls with OVER: their windows and frames.

#include "base/failure.h"
#include "rex/evaluate.h"
#include "validator/call.h"
#include "validator/expression.h"
#include "validator/select_block.h"

namespace aragonite {
namespace {

// A window's clauses, gathered from the named windows that it builds on.
struct WindowClauses {
  SqlListView<SqlNode> partition_by{nullptr};
  SqlListView<SqlSortItem> order_by{nullptr};
  const SqlWindowFrame* frame = nullptr;
};

const SqlWindowSpec& FindNamedWindow(const Validator& cx, const SelectBlock& block,
                                     const SqlIdentifier& name) {
  const SqlNamedWindow* found = nullptr;
  for (const SqlNamedWindow* window : block.named_windows) {
    if (!Name(window->name().name()).Matches(Name(name.name()), cx.name_case)) continue;
    if (found != nullptr) {
      Fail("INVALID_SQL_SYNTAX.REPETITIVE_WINDOW_DEFINITION", window->name().span(),
           "the WINDOW clause defines ", Quoted(name.name()), " twice");
    }
    found = window;
  }
  if (found != nullptr) return found->spec();
  Fail("MISSING_WINDOW_SPECIFICATION", name.span(), "the WINDOW clause does not define ",
       Quoted(name.name()));
}

WindowClauses GatherClauses(const Validator& cx, const SelectBlock& block,
                            const SqlWindowSpec& over) {
  WindowClauses clauses;
  const SqlWindowSpec* spec = &over;
  for (size_t step = 0; step <= block.named_windows.size(); ++step) {
    if (clauses.partition_by.empty()) clauses.partition_by = spec->partition_by();
    if (clauses.order_by.empty()) clauses.order_by = spec->order_by();
    if (clauses.frame == nullptr) clauses.frame = spec->frame();
    if (spec->name() == nullptr) return clauses;
    spec = &FindNamedWindow(cx, block, *spec->name());
  }
  Fail("INVALID_SQL_SYNTAX.INVALID_WINDOW_REFERENCE", over.span(),
       "the named windows refer to one another in a circle");
}

// The type in which a RANGE frame's offset is added to the sort key.
DataType RangeOffsetType(DataType offset, RexList order, SourceSpan span) {
  if (order.size() != 1) {
    Fail(order.empty() ? "DATATYPE_MISMATCH.RANGE_FRAME_WITHOUT_ORDER"
                       : "DATATYPE_MISMATCH.RANGE_FRAME_MULTI_ORDER",
         span, "a RANGE frame with an offset needs exactly one sort key");
  }
  const DataType key = order[0]->type();
  const bool is_interval = offset.is_ansi_interval() || offset.Is(TypeKind::kCalendarInterval);
  if (key.is_numeric() && offset.is_numeric()) return key;
  if (key.Is(TypeKind::kDate) && offset.Is(TypeKind::kInt)) return offset;
  if ((key.Is(TypeKind::kDate) || key.is_timestamp() || key.kind() == offset.kind()) && is_interval)
    return offset;
  Fail("DATATYPE_MISMATCH.RANGE_FRAME_INVALID_TYPE", span, "an offset of type ", FormatType(offset),
       " does not fit a sort key of type ", FormatType(key));
}

FrameBound ResolveBound(Validator& cx, const Scope& scope, FrameUnit unit, RexList order,
                        const SqlFrameBound& bound) {
  constexpr BoundKind kKinds[] = {BoundKind::kUnboundedPreceding, BoundKind::kPreceding,
                                  BoundKind::kCurrentRow, BoundKind::kFollowing,
                                  BoundKind::kUnboundedFollowing};
  const BoundKind kind = kKinds[static_cast<size_t>(bound.word())];
  if (bound.offset() == nullptr) return {kind};

  const RexNode* offset = ResolveExpression(cx, scope, *bound.offset());
  if (!offset->is_constant()) {
    Fail("DATATYPE_MISMATCH.SPECIFIED_WINDOW_FRAME_WITHOUT_FOLDABLE", bound.span(),
         "a frame's offset must be a constant");
  }
  if (unit == FrameUnit::kRange) {
    offset = Coerce(cx, offset, RangeOffsetType(offset->type(), order, bound.span()));
  } else if (!offset->type().is_integral()) {
    Fail("DATATYPE_MISMATCH.SPECIFIED_WINDOW_FRAME_UNACCEPTED_TYPE", bound.span(),
         "a number of rows must be an integer, not ", FormatType(offset->type()));
  }
  const Value value = EvaluateConstant(cx.rex, offset);
  if (value.is_null()) {
    Fail("DATATYPE_MISMATCH.SPECIFIED_WINDOW_FRAME_INVALID_BOUND", bound.span(),
         "a frame's offset cannot be NULL");
  }
  return {kind, cx.rex.Literal(offset->type(), value)};
}

WindowFrame ResolveFrame(Validator& cx, const Scope& scope, RexList order,
                         const SqlWindowFrame& written) {
  if (written.exclusion() != FrameExclusion::kNoOthers) {
    FailNotImplemented(written.span(), Spelling(written.exclusion()));
  }
  constexpr FrameUnit kUnits[] = {FrameUnit::kRows, FrameUnit::kRange, FrameUnit::kGroups};
  WindowFrame frame;
  frame.unit = kUnits[static_cast<size_t>(written.unit())];
  frame.start = ResolveBound(cx, scope, frame.unit, order, written.start());
  frame.end = written.end() != nullptr ? ResolveBound(cx, scope, frame.unit, order, *written.end())
                                       : FrameBound{BoundKind::kCurrentRow};
  if (frame.start.kind == BoundKind::kUnboundedFollowing ||
      frame.end.kind == BoundKind::kUnboundedPreceding) {
    Fail("DATATYPE_MISMATCH.SPECIFIED_WINDOW_FRAME_INVALID_BOUND", written.span(),
         "the frame ends before it starts");
  }
  return frame;
}

}  // namespace

const RexNode* ResolveWindowCall(Validator& cx, const Scope& scope, const SqlCall& call,
                                 Overloads overloads) {
  const bool in_place = scope.block != nullptr &&
                        (scope.clause == Clause::kSelect || scope.clause == Clause::kOrderBy);
  if (!in_place || scope.in_aggregate) {
    Fail("UNSUPPORTED_EXPR_FOR_OPERATOR", call.span(), "a window function cannot stand in ",
         scope.in_aggregate ? "an aggregate" : ClauseName(scope.clause));
  }
  if (overloads[0]->kind == FunctionKind::kScalar || overloads[0]->op == Op::kGrouping) {
    Fail("UNSUPPORTED_EXPR_FOR_WINDOW", call.span(), NameOf(call),
         " is neither an aggregate nor a window function");
  }
  SelectBlock& block = *scope.block;
  const RexAggregate* function = ResolveAggregateFunction(cx, scope, call, overloads);
  const WindowClauses clauses = GatherClauses(cx, block, *call.over());
  const RexList partition = ResolveExpressions(cx, scope, clauses.partition_by.nodes());
  ArenaVector<const RexNode*> order(cx.arena, clauses.order_by.size());
  for (const SqlSortItem* item : clauses.order_by) {
    order.push_back(MakeSortKey(cx, ResolveExpression(cx, scope, item->expression()), *item));
  }

  WindowFrame frame;
  if (function->function().Has(kNeedsOrder)) {
    if (order.empty() && cx.dialect.Has(Feature::kRankingNeedsOrder)) {
      Fail("WINDOW_FUNCTION_FRAME_NOT_ORDERED", call.span(), NameOf(call),
           " needs a window with ORDER BY");
    }
    frame.end = {BoundKind::kCurrentRow};
  } else if (clauses.frame != nullptr) {
    frame = ResolveFrame(cx, scope, order.span(), *clauses.frame);
  } else if (!order.empty()) {
    frame = {FrameUnit::kRange, {BoundKind::kUnboundedPreceding}, {BoundKind::kCurrentRow}};
  }

  const RexWindow* window = cx.rex.Window(function, partition, order.span(), frame);
  const RexColumn*& column = block.column_of[window];
  if (column == nullptr)
    column = Define(cx, block, ColumnNameFor(block, call, function->function()), window, &call);
  return column;
}

}  // namespace aragonite
