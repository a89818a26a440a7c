#pragma once

#include <string>

namespace aragonite::tool {

constexpr int kExitSuccess = 0;
constexpr int kExitRefused = 1;
// A wrong call, an input that cannot be read or an output that cannot be written.
constexpr int kExitWrongCall = 2;

// Thrown to end the program with kExitWrongCall. An empty message ends it quietly.
struct FatalError {
  std::string message;
};

}  // namespace aragonite::tool
