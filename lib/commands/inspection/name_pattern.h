#pragma once

#include <memory>
#include <string_view>

namespace aragonite {

// The pattern of SHOW: regular expressions between bars, in which * is any text. Case does not
// count, and an alternative that is no regular expression matches nothing.
class NamePattern {
 public:
  explicit NamePattern(std::string_view pattern);
  ~NamePattern();

  [[nodiscard]] bool Matches(std::string_view name) const;

 private:
  struct Alternatives;

  std::unique_ptr<Alternatives> alternatives_;
};

}  // namespace aragonite
