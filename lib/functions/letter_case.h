#pragma once

#include <string>
#include <string_view>

namespace aragonite {

// As Java changes case. They know ASCII, Latin-1, basic Cyrillic and the common characters that
// have no case, and throw NOT_IMPLEMENTED for any other.
std::string ToUpperCase(std::string_view text);
std::string ToLowerCase(std::string_view text);

}  // namespace aragonite
