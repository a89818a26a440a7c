#pragma once

#include <span>
#include <string>
#include <string_view>

namespace aragonite {

// The insertions, deletions, replacements and swaps of neighbours that turn one text into the
// other, ignoring the case of ASCII letters.
size_t EditDistance(std::string_view a, std::string_view b);

// "did you mean `a` or `b`?" with up to three candidates that are near `written`, nearest first;
// empty if none is near.
std::string DidYouMean(std::string_view written, std::span<const std::string_view> candidates);

// "a, b or c"
std::string JoinAlternatives(std::span<const std::string_view> alternatives);

}  // namespace aragonite
