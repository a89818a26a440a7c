#include "base/block_cache.h"

#include <new>

namespace aragonite {

BlockCache::~BlockCache() {
  while (count_ > 0) ::operator delete(blocks_[--count_]);
}

void* BlockCache::Take() {
  const std::lock_guard lock(mutex_);
  return count_ > 0 ? blocks_[--count_] : ::operator new(kBlockBytes);
}

void BlockCache::Return(void* block) {
  const std::lock_guard lock(mutex_);
  if (count_ < kMaxBlocks) {
    blocks_[count_++] = block;
  } else {
    ::operator delete(block);
  }
}

}  // namespace aragonite
