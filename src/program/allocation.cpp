// The C library keeps small blocks for use again, but takes each large one fresh from the system.
// Faulting that in by small pages takes longer than the work on a mesh of millions, so the program
// asks for large ones. The library leaves that choice to whoever links it.

#include <algorithm>
#include <cstdlib>
#include <new>

#include "ved/platform/large_pages.hpp"

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && !defined(_WIN32)

void* operator new(std::size_t size) {
  constexpr std::size_t always_fresh = 32 << 20;
  void* const block = std::malloc(std::max<std::size_t>(size, 1));
  if (block == nullptr) throw std::bad_alloc();
  if (size >= always_fresh) ved::prefer_large_pages(block, size);
  return block;
}

void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t) noexcept { std::free(block); }

#endif
