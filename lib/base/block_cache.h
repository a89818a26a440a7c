#pragma once

#include <cstddef>
#include <mutex>

namespace aragonite {

// Keeps the blocks of finished arenas for the next ones. Without it, malloc returns them to the
// system and every statement pays the page faults again. Thread-safe.
class BlockCache {
 public:
  static constexpr size_t kBlockBytes = size_t{64} << 10;

  BlockCache() = default;
  BlockCache(const BlockCache&) = delete;
  BlockCache& operator=(const BlockCache&) = delete;
  ~BlockCache();

  // Memory of kBlockBytes, from operator new.
  void* Take();
  void Return(void* block);

 private:
  static constexpr size_t kMaxBlocks = 64;

  std::mutex mutex_;
  void* blocks_[kMaxBlocks] = {};
  size_t count_ = 0;
};

}  // namespace aragonite
