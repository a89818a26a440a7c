// Lambdas, and the names of their parameters.

#include "validator/lambda.h"

#include "base/failure.h"
#include "validator/expression.h"

namespace aragonite {
namespace {

void CheckParameters(const Validator& cx, const SqlLambda& lambda, size_t expected) {
  const auto names = lambda.parameters();
  if (names.size() != expected) {
    Fail("INVALID_LAMBDA_FUNCTION_CALL.NUM_ARGS_MISMATCH", lambda.span(), "this lambda must have ",
         expected, expected == 1 ? " parameter" : " parameters", ", not ", names.size());
  }
  for (size_t i = 1; i < names.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      if (!Name(names[i]->name()).Matches(Name(names[j]->name()), cx.name_case)) continue;
      Fail("INVALID_LAMBDA_FUNCTION_CALL.DUPLICATE_ARG_NAMES", names[i]->span(),
           "the lambda has two parameters called ", Quoted(names[i]->name()));
    }
  }
}

}  // namespace

RexList NewLambdaVariables(Validator& cx, std::span<const DataType> types) {
  const std::span<const RexNode*> variables = cx.arena.NewArray<const RexNode*>(types.size());
  for (uint32_t i = 0; i < types.size(); ++i) {
    variables[i] = cx.rex.Variable(cx.lambda_slots + i, types[i]);
  }
  return variables;
}

const RexLambda* ResolveLambda(Validator& cx, const Scope& scope, const SqlLambda& lambda,
                               std::span<const DataType> parameters) {
  CheckParameters(cx, lambda, parameters.size());
  const LambdaScope own = {&lambda, NewLambdaVariables(cx, parameters), scope.lambda};
  Scope inside = scope;
  inside.lambda = &own;
  const auto slots = static_cast<uint32_t>(parameters.size());
  cx.lambda_slots += slots;
  const RexNode* body = ResolveExpression(cx, inside, lambda.body());
  cx.lambda_slots -= slots;
  return cx.rex.Lambda(own.variables, body);
}

const RexNode* FindLambdaVariable(Validator& cx, const Scope& scope, const SqlIdentifier& name) {
  const Name wanted(name.parts()[0].text);
  bool is_out_of_reach = false;
  for (const LambdaScope* at = scope.lambda; at != nullptr; at = at->outer) {
    is_out_of_reach |= at->lambda == nullptr;
    for (size_t i = 0; i < at->variables.size(); ++i) {
      if (!Name(at->lambda->parameters()[i]->name()).Matches(wanted, cx.name_case)) continue;
      if (is_out_of_reach) {
        Fail("MISSING_ATTRIBUTES.RESOLVED_ATTRIBUTE_MISSING_FROM_INPUT", name.span(),
             "an aggregate or a window cannot read the lambda's parameter ", Quoted(wanted.text()));
      }
      const RexNode* value = at->variables[i];
      for (const SqlNamePart& field : name.parts().subspan(1)) {
        value = ResolveField(cx, value, field.text, name.span());
      }
      return value;
    }
  }
  return nullptr;
}

}  // namespace aragonite
