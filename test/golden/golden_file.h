#pragma once

#include <string>
#include <string_view>
#include <vector>

// A golden file is a list of cases, with blank lines and `#` comments between them:
//
//   optimized fires=MergeFilters     a directive (see directives.cpp) and its arguments
//   SELECT ...                       the body
//   ----
//   Project ...                      the expected output
//
// A case ends at the blank line before the next directive, so it may have blank lines of its own.

namespace aragonite::golden {

struct Directive;

struct Case {
  // Of the directive, from 1.
  size_t line = 0;
  const Directive* directive = nullptr;
  std::vector<std::string_view> arguments = {};
  std::string_view body = {};
  // The part of the file's text that an update replaces; each of its lines has its end.
  std::string_view expected = {};
};

struct GoldenFile {
  std::vector<Case> cases;
  // "12: ...", if the file is malformed.
  std::string fault;
};

// `text` is empty or ends a line, and the result points into it.
GoldenFile ParseGoldenFile(std::string_view text);

}  // namespace aragonite::golden
