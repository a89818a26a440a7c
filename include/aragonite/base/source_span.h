#pragma once

#include <cstdint>
#include <string_view>

namespace aragonite {

// The bytes [begin, end) of a statement's text.
struct SourceSpan {
  uint32_t begin = 0;
  uint32_t end = 0;

  [[nodiscard]] bool empty() const { return begin == end; }
  bool operator==(const SourceSpan&) const = default;
};

// A place as an editor shows it. Both count from 1, the column in characters.
struct SourceLocation {
  uint32_t line = 1;
  uint32_t column = 1;

  bool operator==(const SourceLocation&) const = default;
};

// Where byte `offset` of `text` is, if the text itself starts at `origin`. Lines end at LF, CRLF
// or CR. It takes time linear in the offset.
SourceLocation Locate(std::string_view text, uint32_t offset, SourceLocation origin = {});

}  // namespace aragonite
