#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/concat.h"

namespace aragonite {

// "1 column", "2 columns": for a message, and a noun whose plural takes an s.
inline std::string Counted(size_t count, std::string_view noun) {
  return Concat(count, ' ', noun, count == 1 ? "" : "s");
}

}  // namespace aragonite
