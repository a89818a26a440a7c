#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace aragonite {

// Whether two UTF-8 texts are equal but for the case of their letters.
bool EqualsIgnoringCase(std::string_view a, std::string_view b);

// A hash that is equal for texts that are equal but for case.
uint32_t HashIgnoringCase(std::string_view text);

// One spelling, in lower case, for all texts that are equal but for case.
std::string FoldCase(std::string_view text);

enum class NameCase : uint8_t { kInsensitive, kSensitive };

// The name of a column, field or table, with its hash, so that most comparisons take one
// instruction. It does not own its text.
class Name {
 public:
  constexpr Name() = default;
  explicit Name(std::string_view text)
      : data_(text.data()),
        size_(static_cast<uint32_t>(text.size())),
        hash_(HashIgnoringCase(text)) {}

  [[nodiscard]] std::string_view text() const { return {data_, size_}; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] uint32_t hash() const { return hash_; }

  [[nodiscard]] bool Matches(Name other, NameCase name_case) const {
    return hash_ == other.hash_ &&
           (text() == other.text() ||
            (name_case == NameCase::kInsensitive && EqualsIgnoringCase(text(), other.text())));
  }

 private:
  const char* data_ = "";
  uint32_t size_ = 0;
  uint32_t hash_ = 0;
};

}  // namespace aragonite
