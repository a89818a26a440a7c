#include "parser/unquote.h"

#include <charconv>
#include <cstdint>
#include <optional>

#include "base/utf8.h"

namespace aragonite {
namespace {

// Takes `prefix` and exactly `digits` digits off the front of `text`, if it starts so.
std::optional<char32_t> TakeCode(std::string_view& text, std::string_view prefix, size_t digits,
                                 int base) {
  if (!text.starts_with(prefix) || text.size() < prefix.size() + digits) return std::nullopt;
  const char* first = text.data() + prefix.size();
  uint32_t code = 0;
  if (std::from_chars(first, first + digits, code, base).ptr != first + digits) return std::nullopt;
  text.remove_prefix(prefix.size() + digits);
  return code;
}

// Takes \uXXXX, two that form a surrogate pair, \UXXXXXXXX, or an octal \0NN or \1NN.
std::optional<char32_t> TakeNumericEscape(std::string_view& text) {
  if (text[1] == '0' || text[1] == '1') return TakeCode(text, "\\", 3, 8);
  std::optional<char32_t> code = TakeCode(text, "\\u", 4, 16);
  if (!code) code = TakeCode(text, "\\U", 8, 16);
  if (!code) return std::nullopt;
  if (*code >= 0xD800 && *code < 0xDC00) {
    std::string_view rest = text;
    const char32_t low = TakeCode(rest, "\\u", 4, 16).value_or(0);
    if (low >= 0xDC00 && low < 0xE000) {
      text = rest;
      return 0x10000 + ((*code - 0xD800) << 10) + (low - 0xDC00);
    }
  }
  // Java writes what is no character as a question mark.
  return (*code >= 0xD800 && *code < 0xE000) || *code > 0x10FFFF ? U'?' : *code;
}

char EscapedCharacter(char letter) {
  constexpr std::string_view kLetters = "0bnrtZ";
  constexpr char kValues[] = {'\0', '\b', '\n', '\r', '\t', '\x1A'};
  const size_t index = kLetters.find(letter);
  return index == std::string_view::npos ? letter : kValues[index];
}

}  // namespace

void AppendUnquoted(std::string& out, std::string_view quoted, bool backslash_escapes) {
  const char quote = quoted.front();
  std::string_view text = quoted.substr(1, quoted.size() - 2);
  while (!text.empty()) {
    if (text[0] != '\\' || !backslash_escapes) {
      out += text[0];
      text.remove_prefix(text[0] == quote ? 2 : 1);
    } else if (const std::optional<char32_t> character = TakeNumericEscape(text)) {
      AppendUtf8(out, *character);
    } else {
      // These two keep their backslash, for LIKE.
      if (text[1] == '%' || text[1] == '_') out += '\\';
      out += EscapedCharacter(text[1]);
      text.remove_prefix(2);
    }
  }
}

}  // namespace aragonite
