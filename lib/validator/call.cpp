// Calls of functions and operators: finding the function and binding its arguments.

#include "validator/call.h"

#include "base/failure.h"
#include "base/suggestions.h"
#include "rex/evaluate.h"
#include "validator/expression.h"
#include "validator/names.h"

namespace aragonite {
namespace {

class RexCallBinding final : public CallBinding {
 public:
  RexCallBinding(Validator& cx, std::string_view name, SourceSpan span, RexList arguments)
      : CallBinding(cx.arena, cx.settings, name, span), cx_(cx), arguments_(arguments) {}

  [[nodiscard]] RexList arguments() const { return arguments_; }

  [[nodiscard]] size_t count() const override { return arguments_.size(); }
  [[nodiscard]] DataType type(size_t index) const override { return arguments_[index]->type(); }
  [[nodiscard]] const Value* literal(size_t index) const override {
    const auto* literal = arguments_[index]->TryAs<RexLiteral>();
    return literal != nullptr ? &literal->value() : nullptr;
  }
  [[nodiscard]] std::optional<Value> constant(size_t index) const override {
    if (!arguments_[index]->is_constant()) return std::nullopt;
    return EvaluateConstant(cx_.rex, arguments_[index]);
  }

  void Coerce(size_t index, DataType type) override {
    if (arguments_[index]->type() == type) return;
    Own();
    changed_[index] = aragonite::Coerce(cx_, arguments_[index], type);
  }
  void AddDefault(DataType type, Value value) override {
    Own();
    changed_.push_back(cx_.rex.Literal(type, value));
    arguments_ = changed_.span();
  }

 private:
  // Most calls need no cast, so the arguments are copied only at the first change.
  void Own() {
    if (!changed_.empty()) return;
    changed_.append(arguments_);
    arguments_ = changed_.span();
  }

  Validator& cx_;
  RexList arguments_;
  ArenaVector<const RexNode*> changed_{cx_.arena};
};

Overloads FindFunction(const Validator& cx, const SqlCall& call) {
  const SqlIdentifier& name = IdentifierOf(call.name());
  const Overloads overloads = name.parts().size() == 1
                                  ? FindOverloads(Name(name.name()), cx.dialect.functions)
                                  : Overloads();
  if (overloads.empty()) {
    FailWithHint("UNRESOLVED_ROUTINE", call.span(),
                 Concat("there is no function ", Quoted(JoinParts(name.parts()))),
                 DidYouMean(name.name(), FunctionNames(cx.dialect.functions)));
  }
  return overloads;
}

const RexNode* MakeScalarCall(Validator& cx, Overloads overloads, std::string_view name,
                              SourceSpan span, RexList operands) {
  const BoundArguments bound = BindArguments(cx, overloads, name, span, operands);
  return cx.rex.Call(*bound.function, bound.type, bound.arguments);
}

}  // namespace

std::string_view NameOf(const SqlCall& call) { return IdentifierOf(call.name()).name(); }

BoundArguments BindArguments(Validator& cx, Overloads overloads, std::string_view name,
                             SourceSpan span, RexList arguments) {
  RexCallBinding binding(cx, name, span, arguments);
  const BoundCall bound = BindCall(overloads, binding);
  return {bound.function, bound.type, binding.arguments()};
}

const RexNode* Coerce(Validator& cx, const RexNode* value, DataType type) {
  return cx.rex.Cast(value, type, DefaultCastMode(cx.dialect.coercion));
}

const RexNode* MakeCall(Validator& cx, std::string_view name, SourceSpan span, RexList operands) {
  const Overloads overloads = FindOverloads(Name(name), cx.dialect.functions);
  if (overloads.empty())
    FailNotImplemented(span, Concat("the operator ", name, " of this dialect"));
  return MakeScalarCall(cx, overloads, name, span, operands);
}

RexList ResolveArguments(Validator& cx, const Scope& scope, const SqlCall& call,
                         Overloads overloads) {
  ArenaVector<const RexNode*> arguments(cx.arena, call.arguments().size());
  const bool is_count = overloads[0]->op == Op::kCount;
  if (is_count && call.arguments().empty())
    Fail("WRONG_NUM_ARGS.WITHOUT_SUGGESTION", call.span(), "count needs an argument, or *");
  for (const SqlNode* argument : call.arguments()) {
    const auto* star = argument->TryAs<SqlStar>();
    if (star == nullptr) {
      arguments.push_back(ResolveExpression(cx, scope, *argument));
    } else if (is_count && call.arguments().size() == 1 && star->qualifier() != nullptr) {
      FailWithHint("INVALID_USAGE_OF_STAR_OR_REGEX", star->span(),
                   "count does not take a qualified `*`", "write count(*), or list the columns");
    } else if (!is_count || call.distinct() || call.arguments().size() > 1) {
      for (const StarColumn& column : ExpandStar(cx, scope, *star))
        arguments.push_back(column.value);
    }
  }
  return arguments.span();
}

const RexNode* ResolveCall(Validator& cx, const Scope& scope, const SqlCall& call) {
  if (!call.order_by().empty()) FailNotImplemented(call.span(), "ORDER BY among arguments");
  const Overloads overloads = FindFunction(cx, call);
  if (call.over() != nullptr) return ResolveWindowCall(cx, scope, call, overloads);
  switch (overloads[0]->kind) {
    case FunctionKind::kAggregate:
      return ResolveAggregateCall(cx, scope, call, overloads);
    case FunctionKind::kWindow:
      Fail("WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE", call.span(), NameOf(call),
           " needs an OVER clause");
    case FunctionKind::kScalar:
      break;
  }
  if (call.distinct() || call.filter() != nullptr || !call.within_group().empty() ||
      call.nulls() != NullTreatment::kDefault) {
    Fail("INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX", call.span(), NameOf(call),
         " is no aggregate, so it takes no DISTINCT, FILTER, WITHIN GROUP or null treatment");
  }
  return MakeScalarCall(cx, overloads, NameOf(call), call.span(),
                        ResolveArguments(cx, scope, call, overloads));
}

}  // namespace aragonite
