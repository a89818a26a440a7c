#pragma once

#include <algorithm>
#include <cstdint>

#include "base/arena_vector.h"

namespace aragonite {

// Union-find over the numbers from 0. A set is known by its least member.
class DisjointSets {
 public:
  DisjointSets(Arena& arena, uint32_t size) : parents_(arena, size) {
    while (parents_.size() < size) Add();
  }

  // The next number, in a set of its own.
  uint32_t Add() {
    parents_.push_back(static_cast<uint32_t>(parents_.size()));
    return parents_.back();
  }
  uint32_t Find(uint32_t item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }
  // Whether they were apart.
  bool Unite(uint32_t a, uint32_t b) {
    a = Find(a);
    b = Find(b);
    parents_[std::max(a, b)] = std::min(a, b);
    return a != b;
  }

 private:
  ArenaVector<uint32_t> parents_;
};

}  // namespace aragonite
