#pragma once

#include <span>
#include <string>
#include <vector>

#include "aragonite/validator/scopes.h"
#include "validator/validator.h"

namespace aragonite {

// The scopes that the validator has recorded, as the API shows them.
std::vector<ScopeInfo> DescribeScopes(const Validator& cx);

// A few lines for each scope of the statement `text`, which starts at `origin`.
std::string FormatScopes(std::span<const ScopeInfo> scopes, std::string_view text,
                         SourceLocation origin);

}  // namespace aragonite
