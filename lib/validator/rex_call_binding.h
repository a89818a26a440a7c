#pragma once

#include "functions/call_binding.h"
#include "validator/call.h"

namespace aragonite {

// Shows a function's row the resolved arguments of a call.
class RexCallBinding final : public CallBinding {
 public:
  // Only lambdas need `scope`.
  RexCallBinding(Validator& cx, std::string_view name, SourceSpan span, RexList arguments,
                 std::span<const ArgumentSource> sources = {}, const Scope* scope = nullptr)
      : CallBinding(cx.arena, cx.settings, name, span),
        cx_(cx),
        scope_(scope),
        arguments_(arguments),
        sources_(sources) {}

  [[nodiscard]] RexList arguments() const { return arguments_; }

  [[nodiscard]] size_t count() const override { return arguments_.size(); }
  [[nodiscard]] DataType type(size_t index) const override { return arguments_[index]->type(); }
  [[nodiscard]] const Value* literal(size_t index) const override;
  [[nodiscard]] std::optional<Value> constant(size_t index) const override;
  [[nodiscard]] bool is_constant(size_t index) const override;
  [[nodiscard]] std::optional<Value> known_value(size_t index) const override;
  [[nodiscard]] std::string_view called_function(size_t index) const override;
  [[nodiscard]] std::string_view argument_name(size_t index) const override;
  [[nodiscard]] bool may_be_null(size_t index) const override;
  [[nodiscard]] DataType ParseType(std::string_view text) const override;

  [[nodiscard]] size_t lambda_arity(size_t index) const override;
  DataType BindLambda(size_t index, std::span<const DataType> parameters) override;

  void Coerce(size_t index, DataType type) override;
  void AddDefault(DataType type, Value value) override;

 private:
  // Most calls need no cast, so the arguments are copied only at the first change.
  void Own();
  [[nodiscard]] const SqlLambda* LambdaAt(size_t index) const;

  Validator& cx_;
  const Scope* scope_;
  RexList arguments_;
  std::span<const ArgumentSource> sources_;
  ArenaVector<const RexNode*> changed_{cx_.arena};
};

}  // namespace aragonite
