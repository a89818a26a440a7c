#include "rex/evaluate.h"

#include "base/failure.h"
#include "functions/function.h"
#include "rex/rex_memo.h"

namespace aragonite {
namespace {

// Each step gives nothing once a function without a kernel has been reached.
class ConstantEvaluator {
 public:
  explicit ConstantEvaluator(RexBuilder& rex)
      : arena_(rex.arena()), zone_(rex.settings().zone), memo_(arena_) {}

  std::optional<Value> Evaluate(const RexNode* node) {
    if (const auto* literal = node->TryAs<RexLiteral>()) return literal->value();
    return memo_.Get(node, [&] {
      switch (node->op()) {
        case Op::kAnd:
          return Junction(node->operands(), false);
        case Op::kOr:
          return Junction(node->operands(), true);
        case Op::kCase:
          return Case(node->operands());
        case Op::kCoalesce:
          return Coalesce(node->operands());
        default:
          return RunKernel(node->As<RexCall>());
      }
    });
  }

  [[nodiscard]] std::string_view missing_kernel() const { return missing_kernel_; }

 private:
  // One operand that is `decisive` settles the result.
  std::optional<Value> Junction(RexList operands, bool decisive) {
    bool saw_null = false;
    for (const RexNode* operand : operands) {
      const std::optional<Value> value = Evaluate(operand);
      if (!value || *value == Value::Bool(decisive)) return value;
      saw_null |= value->is_null();
    }
    return saw_null ? Value() : Value::Bool(!decisive);
  }

  std::optional<Value> Case(RexList operands) {
    for (size_t i = 0; i + 1 < operands.size(); i += 2) {
      const std::optional<Value> condition = Evaluate(operands[i]);
      if (!condition) return std::nullopt;
      if (*condition == Value::Bool(true)) return Evaluate(operands[i + 1]);
    }
    return Evaluate(operands.back());
  }

  std::optional<Value> Coalesce(RexList operands) {
    for (const RexNode* operand : operands) {
      const std::optional<Value> value = Evaluate(operand);
      if (!value || !value->is_null()) return value;
    }
    return Value();
  }

  std::optional<Value> RunKernel(const RexCall& call) {
    const Function& function = call.function();
    const bool strict =
        function.nulls == Nulls::kIfAnyArgument || function.nulls == Nulls::kIfAnyArgumentOrOwn;
    // In the arena, since a kernel may return a list that points at its arguments.
    const std::span<Value> arguments = arena_.NewArray<Value>(call.operands().size());
    const std::span<DataType> types = arena_.NewArray<DataType>(arguments.size());
    for (size_t i = 0; i < arguments.size(); ++i) {
      const std::optional<Value> value = Evaluate(call.operand(i));
      if (!value || (strict && value->is_null())) return value;
      arguments[i] = *value;
      types[i] = call.operand(i)->type();
    }
    if (function.kernel == nullptr) {
      missing_kernel_ = function.name();
      return std::nullopt;
    }
    return function.kernel({arguments, types, call.type(), arena_, zone_});
  }

  Arena& arena_;
  TimeZone zone_;
  RexMemo<std::optional<Value>> memo_;
  std::string_view missing_kernel_;
};

}  // namespace

Value EvaluateConstant(RexBuilder& rex, const RexNode* node) {
  if (!node->is_constant()) FailInternal("an expression that is not constant was evaluated");
  ConstantEvaluator evaluator(rex);
  const std::optional<Value> value = evaluator.Evaluate(node);
  if (!value) FailNotImplemented({}, Concat("evaluating ", Quoted(evaluator.missing_kernel())));
  return *value;
}

std::optional<Value> TryEvaluate(RexBuilder& rex, const RexNode* node) {
  if (!node->is_constant()) return std::nullopt;
  try {
    return ConstantEvaluator(rex).Evaluate(node);
  } catch (const Failure& failure) {
    if (failure.diagnostic.error_class == "INTERNAL_ERROR") throw;
    return std::nullopt;
  } catch (const Arena::LimitExceeded&) {
    // A value too large to hold is left for the engine to compute.
    return std::nullopt;
  }
}

}  // namespace aragonite
