#pragma once

#include <cstddef>

namespace ved {

/// Asks for pages of 2 MB behind a block of memory that is yet to be touched, where the system
/// gives them on request.
void prefer_large_pages(void* block, std::size_t size);

}  // namespace ved
