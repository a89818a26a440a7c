#include "base/utf8.h"

namespace aragonite {

char32_t DecodeUtf8(std::string_view text, size_t& offset) {
  const auto lead = static_cast<unsigned char>(text[offset++]);
  if (lead < 0x80) return lead;
  if (lead < 0xC2 || lead > 0xF4) return kReplacementCharacter;
  const size_t trailing = 1 + static_cast<size_t>(lead >= 0xE0) + static_cast<size_t>(lead >= 0xF0);
  if (text.size() - offset < trailing) return kReplacementCharacter;
  char32_t character = lead & (0x3F >> trailing);
  for (size_t i = 0; i < trailing; ++i) {
    const auto byte = static_cast<unsigned char>(text[offset + i]);
    if ((byte & 0xC0) != 0x80) return kReplacementCharacter;
    character = (character << 6) | (byte & 0x3F);
  }
  constexpr char32_t kLeastOfLength[] = {0, 0x80, 0x800, 0x10000};
  const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
  if (character < kLeastOfLength[trailing] || character > 0x10FFFF || surrogate) {
    return kReplacementCharacter;
  }
  offset += trailing;
  return character;
}

void AppendUtf8(std::string& out, char32_t character) {
  if (character < 0x80) {
    out += static_cast<char>(character);
    return;
  }
  const int trailing =
      1 + static_cast<int>(character >= 0x800) + static_cast<int>(character >= 0x10000);
  out += static_cast<char>((0xFF80 >> trailing) | (character >> (6 * trailing)));
  for (int i = trailing - 1; i >= 0; --i) {
    out += static_cast<char>(0x80 | ((character >> (6 * i)) & 0x3F));
  }
}

size_t CountCharacters(std::string_view text) {
  size_t count = 0;
  for (size_t offset = 0; offset < text.size(); ++count) DecodeUtf8(text, offset);
  return count;
}

size_t SkipCharacters(std::string_view text, size_t count) {
  size_t offset = 0;
  for (; count > 0 && offset < text.size(); --count) DecodeUtf8(text, offset);
  return offset;
}

}  // namespace aragonite
