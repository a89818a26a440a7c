#include "functions/letter_case.h"

#include "base/failure.h"
#include "base/utf8.h"

namespace aragonite {
namespace {

// The capitals from `first` to `last`, whose small letters lie `distance` later.
struct Capitals {
  char32_t first;
  char32_t last;
  char32_t distance;
};

constexpr Capitals kCapitals[] = {
    {U'A', U'Z', 32}, {U'À', U'Ö', 32}, {U'Ø', U'Þ', 32}, {0x400, 0x40F, 80}, {0x410, 0x42F, 32},
};

// Symbols, the scripts from Hebrew to Myanmar, punctuation, Chinese, Japanese, Korean and emoji.
constexpr char32_t kCaseless[][2] = {
    {0, 0xB4},        {0xB6, 0xBF},     {U'×', U'×'},     {U'÷', U'÷'},       {0x590, 0x109F},
    {0x2000, 0x20FF}, {0x2E80, 0x9FFF}, {0xAC00, 0xD7FF}, {0x1F000, 0x3FFFF},
};

char32_t ChangeCase(char32_t c, bool to_upper) {
  for (const auto& [first, last, distance] : kCapitals) {
    if (c >= first && c <= last) return to_upper ? c : c + distance;
    if (c >= first + distance && c <= last + distance) return to_upper ? c - distance : c;
  }
  for (const auto& [first, last] : kCaseless) {
    if (c >= first && c <= last) return c;
  }
  FailNotImplemented({}, "changing the case of letters in this script");
}

std::string ChangeCase(std::string_view text, bool to_upper) {
  std::string changed;
  for (size_t offset = 0; offset < text.size();) {
    const char32_t c = DecodeUtf8(text, offset);
    if (c == U'ß') {
      changed += to_upper ? "SS" : "ß";
    } else {
      AppendUtf8(changed, ChangeCase(c, to_upper));
    }
  }
  return changed;
}

}  // namespace

std::string ToUpperCase(std::string_view text) { return ChangeCase(text, /*to_upper=*/true); }

std::string ToLowerCase(std::string_view text) { return ChangeCase(text, /*to_upper=*/false); }

}  // namespace aragonite
