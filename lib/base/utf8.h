#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace aragonite {

constexpr char32_t kReplacementCharacter = 0xFFFD;

// The character at byte `offset`, which moves past it. A byte that starts no well-formed sequence
// reads as one kReplacementCharacter.
char32_t DecodeUtf8(std::string_view text, size_t& offset);

void AppendUtf8(std::string& out, char32_t character);

size_t CountCharacters(std::string_view text);

// The byte offset after `count` characters, or the size of a shorter text.
size_t SkipCharacters(std::string_view text, size_t count);

}  // namespace aragonite
