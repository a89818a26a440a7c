#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "aragonite/base/source_span.h"
#include "aragonite/types/data_type.h"
#include "aragonite/types/value.h"
#include "dialect/settings.h"

namespace aragonite {

// A call being resolved, as a function's row sees it. The validator implements it.
class CallBinding {
 public:
  CallBinding(Arena& arena, const Settings& settings, std::string_view name, SourceSpan span)
      : arena_(arena), settings_(settings), name_(name), span_(span) {}
  CallBinding(const CallBinding&) = delete;
  CallBinding& operator=(const CallBinding&) = delete;

  [[nodiscard]] Arena& arena() const { return arena_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const Dialect& dialect() const { return settings_.dialect; }
  // As it was called.
  [[nodiscard]] std::string_view name() const { return name_; }
  [[nodiscard]] SourceSpan span() const { return span_; }

  [[nodiscard]] virtual size_t count() const = 0;
  [[nodiscard]] virtual DataType type(size_t index) const = 0;
  // The value of an argument that is a literal; otherwise null.
  [[nodiscard]] virtual const Value* literal(size_t index) const = 0;
  // Evaluates a constant argument; nothing for any other.
  [[nodiscard]] virtual std::optional<Value> constant(size_t index) const = 0;
  // Without evaluating it.
  [[nodiscard]] virtual bool is_constant(size_t index) const = 0;
  // Like constant(), but gives nothing where that would fail for an error or a missing kernel. It
  // sees through calls of `array` and `map`; Value says how their items are listed.
  [[nodiscard]] virtual std::optional<Value> known_value(size_t index) const = 0;
  // The first name of the function that the argument is a call of, under any casts; or empty.
  [[nodiscard]] virtual std::string_view called_function(size_t index) const = 0;
  // The argument's alias, or the name of the column or field that it is; otherwise empty.
  [[nodiscard]] virtual std::string_view argument_name(size_t index) const = 0;
  // True of every column.
  [[nodiscard]] virtual bool may_be_null(size_t index) const = 0;
  // Reads a data type, or a list of columns as a struct: "a INT, b STRING". Throws Failure.
  [[nodiscard]] virtual DataType ParseType(std::string_view text) const = 0;

  // The number of a lambda's parameters; 0 for any other argument.
  [[nodiscard]] virtual size_t lambda_arity(size_t index) const = 0;
  // Resolves a lambda, whose type is NULL's until then, and returns the type of its body. Any other
  // argument becomes a lambda that ignores its parameters. Coerce() casts the body.
  virtual DataType BindLambda(size_t index, std::span<const DataType> parameters) = 0;

  // Casts an argument in the dialect's mode, without asking whether that is allowed.
  virtual void Coerce(size_t index, DataType type) = 0;
  // Makes the casts of later calls of Coerce() give NULL for a value that does not fit.
  void TryCasts() { tries_casts_ = true; }
  // Appends a literal, for an optional argument that was left out.
  virtual void AddDefault(DataType type, Value value) = 0;

 protected:
  ~CallBinding() = default;

  [[nodiscard]] bool tries_casts() const { return tries_casts_; }

 private:
  Arena& arena_;
  const Settings& settings_;
  std::string_view name_;
  SourceSpan span_;
  bool tries_casts_ = false;
};

}  // namespace aragonite
