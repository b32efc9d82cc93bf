#include "ved/platform/large_pages.hpp"

#include <sys/mman.h>

#include <memory>

namespace ved {

void prefer_large_pages(void* block, std::size_t size) {
  constexpr std::size_t large_page = 2 << 20;
  if (std::align(large_page, large_page, block, size) != nullptr)
    madvise(block, size - size % large_page, MADV_HUGEPAGE);
}

}  // namespace ved
