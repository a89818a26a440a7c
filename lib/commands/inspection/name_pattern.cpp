#include "commands/inspection/name_pattern.h"

#include <re2/re2.h>

#include <algorithm>
#include <deque>
#include <string>

namespace aragonite {

struct NamePattern::Alternatives {
  std::deque<RE2> list;
};

NamePattern::NamePattern(std::string_view pattern) {
  pattern.remove_prefix(std::min(pattern.find_first_not_of(' '), pattern.size()));
  pattern = pattern.substr(0, pattern.find_last_not_of(' ') + 1);
  if (pattern == "*") return;
  alternatives_ = std::make_unique<Alternatives>();
  RE2::Options options;
  options.set_case_sensitive(false);
  options.set_log_errors(false);
  std::string expression;
  for (size_t i = 0; i <= pattern.size(); ++i) {
    if (i == pattern.size() || pattern[i] == '|') {
      alternatives_->list.emplace_back(expression, options);
      expression.clear();
      continue;
    }
    if (pattern[i] == '*') expression += '.';
    expression += pattern[i];
  }
}

NamePattern::~NamePattern() = default;

bool NamePattern::Matches(std::string_view name) const {
  if (alternatives_ == nullptr) return true;
  return std::any_of(alternatives_->list.begin(), alternatives_->list.end(), [&](const RE2& one) {
    return one.ok() && RE2::FullMatch({name.data(), name.size()}, one);
  });
}

}  // namespace aragonite
