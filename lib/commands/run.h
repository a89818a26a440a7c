#pragma once

#include <vector>

#include "aragonite/base/diagnostic.h"
#include "rel/operation.h"
#include "validator/environment.h"

namespace aragonite {

// Carries out an operation on `environment`, a copy that the caller drops if this throws Failure.
void RunOperation(const Operation& operation, Environment& environment,
                  std::vector<Diagnostic>& warnings);

}  // namespace aragonite
