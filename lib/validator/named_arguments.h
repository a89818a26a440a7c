#pragma once

#include <span>
#include <string_view>

#include "validator/validator.h"

namespace aragonite {

struct ParameterName {
  std::string_view name;
  bool required = true;
};

// The arguments of a call of `routine`, without their names and in the order of `parameters`; null
// for one that was left out. Arguments beyond the last parameter follow, for the caller to refuse.
std::span<const SqlNode* const> MatchNamedArguments(const Validator& cx, std::string_view routine,
                                                    SourceSpan span, SqlListView<SqlNode> arguments,
                                                    std::span<const ParameterName> parameters);

}  // namespace aragonite
