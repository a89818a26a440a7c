#pragma once

// The lexer's inner loops, once with SSE2 and once without. `scan` names the better of the two.

#include <bit>
#include <cstddef>

#include "base/ascii.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace aragonite {

// The zero bytes that must follow a text given to SkipBlanks or SkipWord.
constexpr size_t kScanPadding = 16;

constexpr bool IsBlank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool IsWordByte(char c) { return IsAsciiLetter(c) || IsAsciiDigit(c) || c == '_'; }

namespace portable_scan {

inline const char* SkipBlanks(const char* at) {
  while (IsBlank(*at)) ++at;
  return at;
}

inline const char* SkipWord(const char* at) {
  while (IsWordByte(*at)) ++at;
  return at;
}

// The first `a` or `b`, or else `end`. It needs no padding.
inline const char* FindEither(const char* at, const char* end, char a, char b) {
  while (at != end && *at != a && *at != b) ++at;
  return at;
}

}  // namespace portable_scan

#ifdef __SSE2__
// NOLINTBEGIN(portability-simd-intrinsics)
namespace sse2_scan {

inline __m128i Load(const char* at) {
  return _mm_loadu_si128(reinterpret_cast<const __m128i*>(at));
}
inline __m128i Equal(__m128i bytes, char c) { return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(c)); }

// SSE2 compares signed bytes only, so the range is moved to start at the least of them.
inline __m128i InRange(__m128i bytes, char low, char high) {
  const __m128i moved = _mm_add_epi8(bytes, _mm_set1_epi8(static_cast<char>(128 - low)));
  return _mm_cmplt_epi8(moved, _mm_set1_epi8(static_cast<char>(high - low - 127)));
}

// How many of the bytes match before one does not.
inline unsigned LeadingMatches(__m128i matches) {
  return __builtin_ctz(~static_cast<unsigned>(_mm_movemask_epi8(matches)));
}

inline const char* SkipBlanks(const char* at) {
  for (;; at += 16) {
    const __m128i bytes = Load(at);
    const unsigned count =
        LeadingMatches(_mm_or_si128(Equal(bytes, ' '), InRange(bytes, '\t', '\r')));
    if (count < 16) return at + count;
  }
}

inline const char* SkipWord(const char* at) {
  for (;; at += 16) {
    const __m128i bytes = Load(at);
    const __m128i letters = InRange(_mm_or_si128(bytes, _mm_set1_epi8(0x20)), 'a', 'z');
    const __m128i others = _mm_or_si128(InRange(bytes, '0', '9'), Equal(bytes, '_'));
    const unsigned count = LeadingMatches(_mm_or_si128(letters, others));
    if (count < 16) return at + count;
  }
}

inline const char* FindEither(const char* at, const char* end, char a, char b) {
  for (; end - at >= 16; at += 16) {
    const __m128i bytes = Load(at);
    const int found = _mm_movemask_epi8(_mm_or_si128(Equal(bytes, a), Equal(bytes, b)));
    if (found != 0) return at + std::countr_zero(static_cast<unsigned>(found));
  }
  return portable_scan::FindEither(at, end, a, b);
}

}  // namespace sse2_scan
// NOLINTEND(portability-simd-intrinsics)

namespace scan = sse2_scan;
#else
namespace scan = portable_scan;
#endif

}  // namespace aragonite
