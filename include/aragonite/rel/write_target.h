#pragma once

#include <string_view>

namespace aragonite {

// Where a RelWrite puts its rows.
struct WriteTarget {
  // What plans show of it.
  std::string_view description;
};

}  // namespace aragonite
