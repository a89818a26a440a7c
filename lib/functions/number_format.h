#pragma once

#include <string_view>

#include "aragonite/base/source_span.h"

namespace aragonite {

// How many digits a number in a format has in all, and after the point.
struct NumberFormatDigits {
  int precision = 0;
  int scale = 0;
};

// Reads a format of to_number and to_char, such as 'S$999,099.99'. Throws Failure for a bad one.
NumberFormatDigits ReadNumberFormat(std::string_view format, SourceSpan span);

}  // namespace aragonite
