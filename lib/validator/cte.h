#pragma once

#include "validator/validator.h"

namespace aragonite {

// Resolves `cte` of `with` into `definition`, and brings that into `scope`.
void DefineCte(Validator& cx, Scope& scope, const SqlWith& with, const SqlCte& cte,
               CteDefinition& definition);

// Whether the query of a CTE in WITH RECURSIVE reads the CTE itself.
bool IsRecursive(const Validator& cx, const SqlWith& with, const SqlCte& cte);

Namespace* ResolveRecursiveCte(Validator& cx, const Scope& outer, const SqlWith& with,
                               const SqlCte& cte);

// Refuses a mention of a recursive CTE that is not in its last branch.
[[noreturn]] void FailEarlyRecursion(SourceSpan span, Name name);

}  // namespace aragonite
