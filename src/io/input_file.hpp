#pragma once

#include <cstdlib>
#include <memory>
#include <string_view>

#include "ved/io/files.hpp"
#include "ved/model/progress.hpp"

namespace ved::io {

/// A copy of a regular file in memory. A mapping would crash us if another program cut it short.
class InputFile {
 public:
  /// Errors name the file. `progress` is asked only whether to go on.
  InputFile(const Path& path, std::size_t max_bytes, Progress* progress = nullptr);

  std::string_view bytes() const { return {bytes_.get(), size_}; }

 private:
  struct Free {
    void operator()(char* memory) const { std::free(memory); }
  };

  void allocate(std::size_t size);

  std::unique_ptr<char, Free> bytes_;
  std::size_t size_ = 0;
};

}  // namespace ved::io
