#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "aragonite/session/session.h"
#include "test/golden/golden_file.h"

namespace aragonite::golden {

// What the cases of one file share.
struct Context {
  Session session{{.verify_plans = true}};
  // What the current case did wrong apart from its output. No update can silence these.
  std::vector<std::string> faults;
};

enum class Shape : uint8_t { kAlone, kBody, kBodyAndOutput };

struct Directive {
  std::string_view name;
  Shape shape;
  // Returns the output.
  std::string (*run)(const Case& test, Context& context);
  bool (*takes_argument)(std::string_view argument) = [](std::string_view) { return false; };
};

const Directive* FindDirective(std::string_view name);

// One piece more than there are separators.
std::vector<std::string_view> Split(std::string_view text, char separator);

}  // namespace aragonite::golden
