#pragma once

// Replaces ${variable} before a text is lexed, and leads positions back to the text as written.

#include <string_view>

#include "aragonite/ast/sql_node.h"
#include "base/arena_vector.h"
#include "dialect/settings.h"

namespace aragonite {

class VariableSubstitution {
 public:
  static bool IsNeeded(std::string_view text, const Dialect& dialect) {
    return dialect.Has(Feature::kVariableSubstitution) && text.find("${") != std::string_view::npos;
  }

  // Throws Failure for variables that refer to one another without end, or whose values add up to
  // more than max_input_bytes.
  VariableSubstitution(Arena& arena, std::string_view written, const Settings& settings);

  [[nodiscard]] std::string_view text() const { return text_; }
  // The first reference that was dropped because it has no value; may be empty.
  [[nodiscard]] std::string_view dropped_reference() const { return dropped_reference_; }

  // What came from a value has the span of the whole reference.
  [[nodiscard]] SourceSpan AsWritten(SourceSpan span) const;
  // Does that to every node, in place. Ids are less than `node_count`.
  void RestoreSpans(const SqlNode& root, uint32_t node_count) const;

 private:
  struct Replacement {
    SourceSpan reference;
    SourceSpan value;
  };

  bool RunPass();
  bool AppendValue(std::string_view reference, SourceSpan blamed, size_t depth, std::string& out);
  [[noreturn]] void FailCircular(std::string_view reference, SourceSpan blamed) const;

  Arena& arena_;
  const Settings& settings_;
  std::string text_;
  std::string_view dropped_reference_;
  size_t bytes_left_;
  // What each pass replaced, in the order of the text.
  ArenaVector<std::span<const Replacement>> passes_;
};

}  // namespace aragonite
