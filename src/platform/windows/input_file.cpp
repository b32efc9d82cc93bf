#include "ved/platform/input_file.hpp"

#include <algorithm>

#include "platform/windows/win32.hpp"
#include "ved/base/text.hpp"

namespace ved {

InputFile::InputFile(const Path& path, std::size_t max_bytes, const Watch& watch) {
  naming_file(path, [&] {
    if (names_a_device(path)) fail("it is a device or pipe, not a file");
    const DWORD attributes = GetFileAttributesW(path.c_str());
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0)
      fail("it is a folder, not a file");
    const Handle file = open_file(path, GENERIC_READ);
    LARGE_INTEGER length{};
    if (!file || GetFileSizeEx(file.get(), &length) == 0)
      fail("cannot read it: {}", system_cause());
    const std::size_t size = length.QuadPart;
    if (size > max_bytes) {
      fail("it has {}, but the limit is {}", counted(size, "byte"), with_commas(max_bytes));
    }
    allocate(size);
    constexpr std::size_t step = 16 << 20;
    while (size_ < size) {
      if (size_ > 0 && watch) watch(bytes(), size);
      DWORD count = 0;
      if (ReadFile(file.get(), bytes_.get() + size_, std::min(step, size - size_), &count,
                   nullptr) == 0)
        fail("cannot read it: {}", system_cause());
      if (count == 0) fail("it was cut short while being read");
      size_ += count;
    }
  });
}

void InputFile::allocate(std::size_t size) {
  bytes_.reset(static_cast<char*>(std::malloc(size + 1)));
  if (!bytes_) throw std::bad_alloc();
}

}  // namespace ved
