#pragma once

// A perfect hash of the keywords, by hash and displace: a word's hash picks a bucket, and the
// bucket's multiplier sends each of its words to a slot of its own. The compiler finds the
// multipliers, in keywords.cpp. The look-up is here so that the lexer can inline it.

#include <bit>
#include <cstring>

#include "dialect/keywords.h"

namespace aragonite {

struct KeywordTable {
  static constexpr int kSlotBits = std::bit_width(kKeywordCount * 2);
  static constexpr int kBucketBits = kSlotBits - 2;

  // A word's first and last eight bytes in upper case, little-endian; of a shorter word, both are
  // the whole.
  struct Key {
    uint64_t head = 0;
    uint64_t tail = 0;
    uint64_t size = 0;
  };

  static constexpr uint64_t Hash(const Key& key) {
    return key.head * 0x9E3779B97F4A7C15 + ((key.tail >> 3) + key.size) * 0xC2B2AE3D27D4EB4F;
  }
  static constexpr size_t BucketOf(uint64_t hash) { return hash >> (64 - kBucketBits); }
  static constexpr size_t SlotOf(uint64_t hash, uint64_t multiplier) {
    return (hash * multiplier) >> (64 - kSlotBits);
  }

  uint32_t multipliers[size_t{1} << kBucketBits] = {};
  // A free slot has kNotAKeyword, whose key matches no word.
  Keyword slots[size_t{1} << kSlotBits] = {};
  Key keys[kKeywordCount + 1] = {};
};

extern const KeywordTable kKeywordTable;

// Whether `word`, of the keyword's size, spells it.
bool SpellsKeyword(const char* word, Keyword keyword);

// As FindKeyword, for one or more ASCII letters, digits and underscores. Eight bytes must be
// readable at `word`.
inline Keyword FindPaddedKeyword(const char* word, size_t size) {
  const auto load = [](const char* at) {
    uint64_t bytes = 0;
    std::memcpy(&bytes, at, sizeof bytes);
    return std::endian::native == std::endian::little ? bytes : __builtin_bswap64(bytes);
  };
  const size_t loaded = size < 8 ? size : 8;
  const uint64_t upper_case = uint64_t{0xDFDFDFDFDFDFDFDF} >> (64 - 8 * loaded);
  const KeywordTable::Key key = {load(word) & upper_case, load(word + size - loaded) & upper_case,
                                 size};
  const uint64_t hash = KeywordTable::Hash(key);
  const uint32_t multiplier = kKeywordTable.multipliers[KeywordTable::BucketOf(hash)];
  const Keyword keyword = kKeywordTable.slots[KeywordTable::SlotOf(hash, multiplier)];
  const KeywordTable::Key& known = kKeywordTable.keys[static_cast<size_t>(keyword)];
  const uint64_t difference =
      (known.head ^ key.head) | (known.tail ^ key.tail) | (known.size ^ size);
  // Keywords and names alternate unpredictably, and g++ would make a branch of `?:`.
  const size_t distance = kKeywordCount - static_cast<size_t>(keyword);
  const auto found =
      static_cast<Keyword>(kKeywordCount - distance * static_cast<size_t>(difference == 0));
  if ((difference | static_cast<uint64_t>(size <= 16)) == 0) [[unlikely]] {
    if (!SpellsKeyword(word, keyword)) return Keyword::kNotAKeyword;
  }
  return found;
}

}  // namespace aragonite
