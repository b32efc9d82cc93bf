#include "ved/platform/input_file.hpp"

#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdio>

#include "platform/posix/system_cause.hpp"
#include "ved/base/error_context.hpp"
#include "ved/base/text.hpp"

namespace ved {
namespace {

/// Asked before opening, since opening a pipe waits for a writer.
std::size_t size_of_regular_file(const Path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) fail("cannot read it: {}", system_cause());
  if (S_ISDIR(status.st_mode)) fail("it is a folder, not a file");
  if (S_ISFIFO(status.st_mode)) fail("it is a pipe, not a file");
  if (!S_ISREG(status.st_mode)) fail("it is a device or socket, not a file");
  return status.st_size;
}

struct CloseStream {
  void operator()(std::FILE* stream) const { std::fclose(stream); }
};

}  // namespace

InputFile::InputFile(const Path& path, std::size_t max_bytes, const Watch& watch) {
  naming_file(path, [&] {
    const std::size_t size = size_of_regular_file(path);
    if (size > max_bytes) {
      fail("it has {}, but the limit is {}", counted(size, "byte"), with_commas(max_bytes));
    }
    const std::unique_ptr<std::FILE, CloseStream> stream(std::fopen(path.c_str(), "rbe"));
    if (!stream) fail("cannot read it: {}", system_cause());
    allocate(size);
    constexpr std::size_t step = 16 << 20;
    while (size_ < size) {
      if (size_ > 0 && watch) watch(bytes(), size);
      const std::size_t count =
          std::fread(bytes_.get() + size_, 1, std::min(step, size - size_), stream.get());
      if (std::ferror(stream.get()) != 0) fail("cannot read it: {}", system_cause());
      if (count == 0) fail("it was cut short while being read");
      size_ += count;
    }
  });
}

// Faulting in small pages takes longer than copying the file into them.
void InputFile::allocate(std::size_t size) {
  constexpr std::size_t huge_page = 2 << 20;
  const std::size_t alignment = size < huge_page ? alignof(std::max_align_t) : huge_page;
  const std::size_t capacity = (size / alignment + 1) * alignment;
  bytes_.reset(static_cast<char*>(std::aligned_alloc(alignment, capacity)));
  if (!bytes_) throw std::bad_alloc();
  if (alignment == huge_page) madvise(bytes_.get(), capacity, MADV_HUGEPAGE);
}

}  // namespace ved
