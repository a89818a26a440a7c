#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "dialect/keyword_classes.h"

namespace aragonite {

enum class Keyword : uint16_t {
#define KEYWORD(name, spelling, classes) k##name,
#include "dialect/keywords.def"
  kNotAKeyword
};

constexpr size_t kKeywordCount = static_cast<size_t>(Keyword::kNotAKeyword);

// In upper case.
std::string_view Spelling(Keyword keyword);

// The keyword that `word` spells in any case, or kNotAKeyword.
Keyword FindKeyword(std::string_view word);

namespace internal {
extern const KeywordClasses kClassesOfKeywords[kKeywordCount + 1];
}  // namespace internal

// None for kNotAKeyword.
inline KeywordClasses ClassesOf(Keyword keyword) {
  return internal::kClassesOfKeywords[static_cast<size_t>(keyword)];
}

}  // namespace aragonite
