#pragma once

namespace aragonite {

// A function's parameters and result, read from text at compile time:
//   "(string, int, int?) -> string"
struct Signature {
  constexpr Signature(const char* /*text*/) {}  // NOLINT(google-explicit-constructor)
};

}  // namespace aragonite
