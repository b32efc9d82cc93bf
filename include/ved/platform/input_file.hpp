#pragma once

#include <cstdlib>
#include <functional>
#include <memory>
#include <string_view>

#include "ved/platform/files.hpp"

namespace ved {

/// A copy of a regular file in memory. A mapping would crash us if another program cut it short.
class InputFile {
 public:
  /// Called while a large file is read, with what has arrived. It may throw to stop the reading.
  using Watch = std::function<void(std::string_view start, std::size_t file_size)>;

  /// Errors name the file.
  InputFile(const Path& path, std::size_t max_bytes, const Watch& watch = {});

  std::string_view bytes() const { return {bytes_.get(), size_}; }

 private:
  struct Free {
    void operator()(char* memory) const { std::free(memory); }
  };

  void allocate(std::size_t size);

  std::unique_ptr<char, Free> bytes_;
  std::size_t size_ = 0;
};

}  // namespace ved
