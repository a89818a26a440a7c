#pragma once

#include <span>

#include "validator/validator.h"

namespace aragonite {

// The parameters of a lambda, while its body is resolved.
struct LambdaScope {
  // Null for an aggregate or a window in a lambda, which cannot read the parameters around it.
  const SqlLambda* lambda;
  RexList variables;
  const LambdaScope* outer;
};

// Variables in the slots after those of the lambdas that are being resolved.
RexList NewLambdaVariables(Validator& cx, std::span<const DataType> types);

const RexLambda* ResolveLambda(Validator& cx, const Scope& scope, const SqlLambda& lambda,
                               std::span<const DataType> parameters);

}  // namespace aragonite
