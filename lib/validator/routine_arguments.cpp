// Matching the arguments of a call with the parameters that a routine declares.

#include <algorithm>

#include "base/counted.h"
#include "base/failure.h"
#include "base/suggestions.h"
#include "types/coercion.h"
#include "validator/expression.h"
#include "validator/names.h"
#include "validator/routine.h"

namespace aragonite {
namespace {

class RoutineArguments {
 public:
  RoutineArguments(Validator& cx, const Routine& routine, SourceSpan span)
      : cx_(cx), routine_(routine), span_(span) {}

  void Add(const Scope& scope, const SqlNode& argument) {
    if (const auto* named = argument.TryAs<SqlNamedArgument>()) return AddNamed(scope, *named);
    if (has_named_) {
      Fail("UNEXPECTED_POSITIONAL_ARGUMENT", argument.span(),
           "an argument without a name cannot follow one with a name");
    }
    if (const auto* star = argument.TryAs<SqlStar>()) {
      for (const StarColumn& column : ExpandStar(cx_, scope, *star)) {
        values_.push_back(column.value);
        sources_.push_back({nullptr, column.name.text()});
      }
    } else {
      const auto* alias = argument.TryAs<SqlAlias>();
      const SqlNode& expression = alias != nullptr ? alias->expression() : argument;
      values_.push_back(ResolveExpression(cx_, scope, expression));
      sources_.push_back({&expression});
    }
    positional_count_ = values_.size();
  }

  void AddResolved(RexList values) { values_.append(values); }

  BoundArguments Bind(const Function& row) {
    if (routine_.parameters) CastToParameters(*routine_.parameters);
    return {&row, routine_.result, values_.span(), sources_.span()};
  }

 private:
  [[nodiscard]] size_t PositionOf(const SqlIdentifier& name) const {
    if (!routine_.parameters) {
      Fail("NAMED_PARAMETERS_NOT_SUPPORTED", name.span(), "the parameters of ",
           Quoted(routine_.full_name), " have no names");
    }
    std::vector<std::string_view> known;
    for (const RoutineParameter& parameter : *routine_.parameters) {
      if (Name(parameter.name).Matches(Name(name.name()), cx_.name_case)) return known.size();
      known.emplace_back(parameter.name);
    }
    FailWithHint("UNRECOGNIZED_PARAMETER_NAME", name.span(),
                 Concat(Quoted(routine_.full_name), " has no parameter ", Quoted(name.name())),
                 DidYouMean(name.name(), known));
  }

  void AddNamed(const Scope& scope, const SqlNamedArgument& argument) {
    has_named_ = true;
    const size_t position = PositionOf(argument.name());
    if (position >= values_.size()) {
      values_.resize(position + 1);
      sources_.resize(position + 1);
    }
    if (values_[position] != nullptr) {
      Fail(position < positional_count_
               ? "DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT.BOTH_POSITIONAL_AND_NAMED"
               : "DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT.DOUBLE_NAMED_ARGUMENT_REFERENCE",
           argument.span(), "the parameter ", Quoted(argument.name().name()), " is given twice");
    }
    values_[position] = ResolveExpression(cx_, scope, argument.value());
    sources_[position] = {&argument.value()};
  }

  void CastToParameters(std::span<const RoutineParameter> parameters) {
    if (values_.size() > parameters.size()) {
      Fail("WRONG_NUM_ARGS.WITHOUT_SUGGESTION", span_, Quoted(routine_.full_name), " has ",
           Counted(parameters.size(), "parameter"), ", but is given ",
           Counted(values_.size(), "argument"));
    }
    values_.resize(parameters.size());
    for (size_t i = 0; i < parameters.size(); ++i) {
      const RoutineParameter& parameter = parameters[i];
      if (values_[i] == nullptr) {
        values_[i] = DefaultOf(parameter);
      } else if (routine_.origin == RoutineOrigin::kEmbedder &&
                 !CanCastImplicitly(values_[i]->type(), parameter.type, cx_.dialect.coercion)) {
        Fail("DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE", span_, "the parameter ",
             Quoted(parameter.name), " of ", Quoted(routine_.full_name), " takes ",
             FormatType(parameter.type), ", not ", FormatType(values_[i]->type()));
      }
      values_[i] = CastToDeclaredType(cx_, values_[i], parameter.type, span_);
    }
  }

  const RexNode* DefaultOf(const RoutineParameter& parameter) {
    if (parameter.default_text.empty()) {
      Fail(has_named_ ? "REQUIRED_PARAMETER_NOT_FOUND" : "WRONG_NUM_ARGS.WITHOUT_SUGGESTION", span_,
           Quoted(routine_.full_name), " needs an argument for ", Quoted(parameter.name));
    }
    return ResolveParameterDefault(cx_, routine_, parameter, span_);
  }

  Validator& cx_;
  const Routine& routine_;
  SourceSpan span_;
  // Null for a parameter that has no argument yet.
  ArenaVector<const RexNode*> values_{cx_.arena};
  ArenaVector<ArgumentSource> sources_{cx_.arena};
  size_t positional_count_ = 0;
  bool has_named_ = false;
};

}  // namespace

BoundArguments BindRoutineArguments(Validator& cx, const Scope& scope, const Function& row,
                                    std::span<const SqlNode* const> arguments, SourceSpan span) {
  RoutineArguments list(cx, RoutineOf(row), span);
  for (const SqlNode* argument : arguments) list.Add(scope, *argument);
  return list.Bind(row);
}

RexList CastRoutineArguments(Validator& cx, const Routine& routine, RexList arguments,
                             SourceSpan span) {
  RoutineArguments list(cx, routine, span);
  list.AddResolved(arguments);
  return list.Bind(*routine.As(routine.kind)[0]).arguments;
}

const RexNode* CastToDeclaredType(Validator& cx, const RexNode* value, DataType type,
                                  SourceSpan span) {
  if (!CanCast(value->type(), type, cx.dialect.coercion)) {
    Fail("DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION", span, FormatType(value->type()),
         " cannot be cast to the declared type ", FormatType(type));
  }
  return Coerce(cx, value, type);
}

}  // namespace aragonite
