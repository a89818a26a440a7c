#include "validator/window_frame.h"

#include "base/failure.h"
#include "rex/evaluate.h"
#include "types/value_order.h"
#include "validator/expression.h"

namespace aragonite {
namespace {

bool IsInterval(DataType type) {
  return type.is_ansi_interval() || type.Is(TypeKind::kCalendarInterval);
}

class FrameResolver {
 public:
  FrameResolver(Validator& cx, const Scope& scope, RexList order, const SqlWindowFrame& written)
      : cx_(cx), scope_(scope), order_(order), written_(written) {}

  WindowFrame Resolve() {
    if (written_.exclusion() != FrameExclusion::kNoOthers) {
      FailNotImplemented(written_.span(), Spelling(written_.exclusion()));
    }
    constexpr FrameUnit kUnits[] = {FrameUnit::kRows, FrameUnit::kRange, FrameUnit::kGroups};
    frame_.unit = kUnits[static_cast<size_t>(written_.unit())];
    frame_.start = ResolveBound(written_.start());
    frame_.end = written_.end() != nullptr ? ResolveBound(*written_.end()) : FrameBound();
    CheckBounds();
    if (frame_.unit != FrameUnit::kRows) CheckOrder();
    return frame_;
  }

 private:
  [[noreturn]] void Refuse(std::string_view error_class, std::string_view message) const {
    Fail(error_class, written_.span(), message);
  }

  // An offset from a date or a timestamp keeps its type; any other takes that of the sort key.
  const RexNode* InTypeOfKey(const RexNode* offset) {
    if (order_.size() != 1) return offset;
    const DataType key = order_[0]->type();
    const bool keeps_type =
        key.Is(TypeKind::kDate) || key.is_timestamp() || key.Is(TypeKind::kUnknown);
    return !keeps_type && CanCast(offset->type(), key, cx_.dialect.coercion)
               ? Coerce(cx_, offset, key)
               : offset;
  }

  [[nodiscard]] bool Accepts(DataType offset) const {
    if (frame_.unit == FrameUnit::kRange) return offset.is_numeric() || IsInterval(offset);
    return cx_.dialect.Has(Feature::kWideRowCounts) ? offset.is_integral()
                                                    : offset.Is(TypeKind::kInt);
  }

  [[nodiscard]] bool IsNegative(const RexLiteral& offset) const {
    if (offset.type().Is(TypeKind::kCalendarInterval)) return false;
    if (offset.type().is_ansi_interval()) return offset.value().as_int() < 0;
    const RexNode* zero =
        Coerce(cx_, cx_.rex.Literal(TypeKind::kInt, Value::Int(0)), offset.type());
    return CompareValues(offset.value(), EvaluateConstant(cx_.rex, zero)) < 0;
  }

  FrameBound ResolveBound(const SqlFrameBound& bound) {
    constexpr BoundKind kKinds[] = {BoundKind::kUnboundedPreceding, BoundKind::kPreceding,
                                    BoundKind::kCurrentRow, BoundKind::kFollowing,
                                    BoundKind::kUnboundedFollowing};
    const BoundKind kind = kKinds[static_cast<size_t>(bound.word())];
    if (bound.offset() == nullptr) return {kind};

    const RexNode* offset = ResolveExpression(cx_, scope_, *bound.offset());
    if (!offset->is_constant()) {
      Fail("DATATYPE_MISMATCH.SPECIFIED_WINDOW_FRAME_WITHOUT_FOLDABLE", bound.span(),
           "a frame's offset must be a constant");
    }
    if (frame_.unit == FrameUnit::kRange) offset = InTypeOfKey(offset);
    const DataType type = offset->type();
    if (!Accepts(type)) {
      Fail("DATATYPE_MISMATCH.SPECIFIED_WINDOW_FRAME_UNACCEPTED_TYPE", bound.span(), "a ",
           Spelling(written_.unit()), " frame cannot have an offset of type ", FormatType(type));
    }
    const RexLiteral* literal = cx_.rex.Literal(type, EvaluateConstant(cx_.rex, offset));
    if (literal->value().is_null()) Refuse(kInvalidBound, "a frame's offset cannot be NULL");
    if (!IsNegative(*literal)) return {kind, literal};
    if (!cx_.dialect.Has(Feature::kNegativeFrameOffsets)) {
      Refuse(kInvalidBound, "a frame's offset cannot be negative");
    }
    const RexNode* opposite = MakeCall(cx_, "negative", bound.span(), {literal});
    return {kind == BoundKind::kPreceding ? BoundKind::kFollowing : BoundKind::kPreceding,
            cx_.rex.Literal(type, EvaluateConstant(cx_.rex, opposite))};
  }

  // Of a frame with two offsets of one type.
  [[nodiscard]] bool EndsBeforeStart() const {
    const auto& [start_kind, start] = frame_.start;
    const auto& [end_kind, end] = frame_.end;
    if (start->type().Is(TypeKind::kCalendarInterval)) return false;
    const int order = CompareValues(start->value(), end->value());
    if (start_kind == end_kind) return start_kind == BoundKind::kPreceding ? order < 0 : order > 0;
    const bool both_zero =
        order == 0 && start->type().is_integral() && start->value().as_int() == 0;
    return start_kind == BoundKind::kFollowing && !both_zero;
  }

  void CheckBounds() const {
    if (frame_.start.kind == BoundKind::kUnboundedFollowing ||
        frame_.end.kind == BoundKind::kUnboundedPreceding) {
      Refuse(kInvalidBound, "the frame ends before it starts");
    }
    if (!is_spark_ || frame_.start.offset == nullptr || frame_.end.offset == nullptr) return;
    if (frame_.start.offset->type() != frame_.end.offset->type()) {
      Refuse("DATATYPE_MISMATCH.SPECIFIED_WINDOW_FRAME_DIFF_TYPES",
             "the offsets of a frame must have one type");
    }
    if (EndsBeforeStart()) {
      Refuse("DATATYPE_MISMATCH.SPECIFIED_WINDOW_FRAME_WRONG_COMPARISON",
             "the frame ends before it starts");
    }
  }

  [[nodiscard]] bool Fits(DataType offset, DataType key) const {
    if (key.is_timestamp()) return IsInterval(offset);
    if (!key.Is(TypeKind::kDate)) return offset == key || key.Is(TypeKind::kUnknown);
    if (is_spark_ && offset.Is(TypeKind::kDayTimeInterval)) {
      return offset.end_field() == IntervalField::kDay;
    }
    return offset.Is(TypeKind::kInt) || IsInterval(offset);
  }

  void CheckOrder() const {
    const bool has_offset = frame_.start.offset != nullptr || frame_.end.offset != nullptr;
    const bool is_whole = frame_.start.kind == BoundKind::kUnboundedPreceding &&
                          frame_.end.kind == BoundKind::kUnboundedFollowing;
    if (order_.empty() &&
        (has_offset || frame_.unit == FrameUnit::kGroups || (is_spark_ && !is_whole))) {
      Fail("DATATYPE_MISMATCH.RANGE_FRAME_WITHOUT_ORDER", written_.span(), "this ",
           Spelling(written_.unit()), " frame needs a window with ORDER BY");
    }
    if (!has_offset || frame_.unit == FrameUnit::kGroups) return;
    if (order_.size() > 1) {
      Refuse("DATATYPE_MISMATCH.RANGE_FRAME_MULTI_ORDER",
             "a RANGE frame with an offset needs exactly one sort key");
    }
    for (const RexLiteral* offset : {frame_.start.offset, frame_.end.offset}) {
      if (offset == nullptr || Fits(offset->type(), order_[0]->type())) continue;
      Fail("DATATYPE_MISMATCH.RANGE_FRAME_INVALID_TYPE", written_.span(), "an offset of type ",
           FormatType(offset->type()), " does not fit a sort key of type ",
           FormatType(order_[0]->type()));
    }
  }

  static constexpr std::string_view kInvalidBound =
      "DATATYPE_MISMATCH.SPECIFIED_WINDOW_FRAME_INVALID_BOUND";

  Validator& cx_;
  const Scope& scope_;
  const RexList order_;
  const SqlWindowFrame& written_;
  const bool is_spark_ = cx_.dialect.Has(Feature::kSparkRefusals);
  WindowFrame frame_;
};

}  // namespace

WindowFrame ResolveFrame(Validator& cx, const Scope& scope, RexList order,
                         const SqlWindowFrame& written) {
  return FrameResolver(cx, scope, order, written).Resolve();
}

}  // namespace aragonite
