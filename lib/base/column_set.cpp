#include "aragonite/base/column_set.h"

#include <algorithm>

namespace aragonite {

template <typename WordAtFn>
ColumnSet ColumnSet::FromWords(Arena& arena, uint32_t first, uint32_t last, WordAtFn word_at) {
  while (first < last && word_at(first) == 0) ++first;
  while (first < last && word_at(last - 1) == 0) --last;
  ColumnSet set;
  if (first >= last) return set;
  set.first_ = first;
  set.size_ = last - first;
  uint64_t* words = set.inline_;
  if (set.size_ > kInlineWords) {
    words = arena.AllocateArray<uint64_t>(set.size_);
    set.spilled_ = words;
  }
  for (uint32_t i = first; i < last; ++i) words[i - first] = word_at(i);
  return set;
}

ColumnSet ColumnSet::Of(Arena& arena, std::span<const ColumnId> ids) {
  ColumnSetBuilder builder(arena);
  for (const ColumnId id : ids) builder.Add(id);
  return builder.Build();
}

size_t ColumnSet::size() const {
  size_t count = 0;
  for (uint32_t i = 0; i < size_; ++i) count += std::popcount(words()[i]);
  return count;
}

ColumnSet Union(Arena& arena, const ColumnSet& a, const ColumnSet& b) {
  if (b.empty()) return a;
  if (a.empty()) return b;
  return ColumnSet::FromWords(arena, std::min(a.first_, b.first_),
                              std::max(a.first_ + a.size_, b.first_ + b.size_),
                              [&](uint32_t i) { return a.WordAt(i) | b.WordAt(i); });
}

ColumnSet Intersection(Arena& arena, const ColumnSet& a, const ColumnSet& b) {
  return ColumnSet::FromWords(arena, std::max(a.first_, b.first_),
                              std::min(a.first_ + a.size_, b.first_ + b.size_),
                              [&](uint32_t i) { return a.WordAt(i) & b.WordAt(i); });
}

ColumnSet Difference(Arena& arena, const ColumnSet& a, const ColumnSet& b) {
  return ColumnSet::FromWords(arena, a.first_, a.first_ + a.size_,
                              [&](uint32_t i) { return a.WordAt(i) & ~b.WordAt(i); });
}

ColumnSet ColumnSetBuilder::Build() const {
  return ColumnSet::FromWords(arena_, first_, first_ + size_,
                              [&](uint32_t i) { return words_[i - first_]; });
}

void ColumnSetBuilder::Cover(uint32_t first, uint32_t last) {
  if (std::all_of(words_, words_ + size_, [](uint64_t word) { return word == 0; })) {
    first_ = first;
    if (last - first <= size_) return;
  }
  // Grow by the present size, on the side that needs it, so that adding in order is linear.
  const uint32_t old_last = first_ + size_;
  const uint32_t new_first = first < first_ ? first - std::min(first, size_) : first_;
  const uint32_t new_last = last > old_last ? last + size_ : old_last;
  uint64_t* words = arena_.NewArray<uint64_t>(new_last - new_first).data();
  std::copy_n(words_, size_, words + (first_ - new_first));
  words_ = words;
  first_ = new_first;
  size_ = new_last - new_first;
}

}  // namespace aragonite
