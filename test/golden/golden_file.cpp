#include "test/golden/golden_file.h"

#include <algorithm>
#include <span>

#include "test/golden/directives.h"

namespace aragonite::golden {
namespace {

constexpr std::string_view kDivider = "----";

using Lines = std::span<const std::string_view>;

bool IsBlank(std::string_view line) {
  return line.find_first_not_of(" \t") == std::string_view::npos;
}

bool IsBetweenCases(std::string_view line) { return IsBlank(line) || line.starts_with('#'); }

std::vector<std::string_view> Words(std::string_view line) {
  std::vector<std::string_view> words = Split(line, ' ');
  std::erase(words, "");
  return words;
}

// Null unless the line is a directive's name, at its very start, and arguments that it takes.
const Directive* ReadDirective(std::string_view line) {
  if (IsBlank(line) || line.starts_with(' ')) return nullptr;
  const std::vector<std::string_view> words = Words(line);
  const Directive* directive = FindDirective(words[0]);
  if (directive == nullptr) return nullptr;
  return std::all_of(words.begin() + 1, words.end(), directive->takes_argument) ? directive
                                                                                : nullptr;
}

// The first line after the case whose directive is at `start`.
size_t FindEndOfCase(Lines lines, size_t start) {
  size_t at = start + 1;
  while (at < lines.size()) {
    if (!IsBlank(lines[at])) {
      ++at;
      continue;
    }
    const size_t blank = at;
    while (at < lines.size() && IsBetweenCases(lines[at])) ++at;
    if (at == lines.size() || ReadDirective(lines[at]) != nullptr) return blank;
  }
  return at;
}

// The text after the line `opening`, to the end of `lines`, which follow it.
std::string_view TextAfter(std::string_view opening, Lines lines) {
  const std::string_view last = lines.empty() ? opening : lines.back();
  return {opening.data() + opening.size() + 1, last.data() + last.size() + 1};
}

// Returns what is wrong with the lines after a directive, or nothing.
std::string_view ReadParts(std::string_view heading, Lines lines, Case& test) {
  const auto dividers = std::count(lines.begin(), lines.end(), kDivider);
  const bool has_output = test.directive->shape == Shape::kBodyAndOutput;
  if (dividers > (has_output ? 1 : 0)) {
    return "a `----` too many: is the next directive misspelt, or the blank line before it "
           "missing?";
  }
  if (has_output && dividers == 0) return "the case has no `----`";
  const auto divider = std::find(lines.begin(), lines.end(), kDivider);
  test.body = TextAfter(heading, {lines.begin(), divider});
  if (test.body.ends_with('\n')) test.body.remove_suffix(1);
  if (has_output) test.expected = TextAfter(*divider, {divider + 1, lines.end()});
  return {};
}

}  // namespace

GoldenFile ParseGoldenFile(std::string_view text) {
  std::vector<std::string_view> all_lines = Split(text, '\n');
  all_lines.pop_back();
  const Lines lines = all_lines;
  GoldenFile file;
  for (size_t at = 0, end = 0; at < lines.size(); at = end) {
    end = at + 1;
    if (IsBetweenCases(lines[at])) continue;
    Case test{.line = at + 1, .directive = ReadDirective(lines[at])};
    std::string_view fault;
    if (test.directive == nullptr) {
      fault = "expected a directive, with arguments that it takes";
    } else if (test.directive->shape != Shape::kAlone) {
      end = FindEndOfCase(lines, at);
      fault = ReadParts(lines[at], lines.subspan(at + 1, end - at - 1), test);
    }
    if (!fault.empty()) {
      file.fault = std::to_string(test.line) + ": " + std::string(fault);
      break;
    }
    test.arguments = Words(lines[at]);
    test.arguments.erase(test.arguments.begin());
    file.cases.push_back(test);
  }
  return file;
}

}  // namespace aragonite::golden
