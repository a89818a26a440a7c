#pragma once

#include <string>
#include <string_view>

namespace aragonite {

// Appends the value of `quoted`, a whole string or quoted name. A doubled quote stands for one.
void AppendUnquoted(std::string& out, std::string_view quoted, bool backslash_escapes);

}  // namespace aragonite
