#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string_view>

#include "ved/base/error_context.hpp"

namespace ved::io {

/// Reads numbers from a binary file.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes, std::endian order = std::endian::little)
      : bytes_(bytes), order_(order) {}

  template <class Number>
  Number read() {
    std::array<char, sizeof(Number)> raw;
    std::memcpy(raw.data(), take(raw.size()).data(), raw.size());
    if (order_ != std::endian::native) std::reverse(raw.begin(), raw.end());
    return std::bit_cast<Number>(raw);
  }

  std::string_view take(std::size_t count) {
    if (count > bytes_left()) fail("the file ends too early");
    offset_ += count;
    return {bytes_.data() + offset_ - count, count};
  }

  std::size_t offset() const { return offset_; }
  std::size_t bytes_left() const { return bytes_.size() - offset_; }

  template <class Work>
  auto naming_byte(const Work& work) {
    return naming_place([&] { return fmt::format("byte {}", offset_); }, work);
  }

 private:
  std::string_view bytes_;
  std::endian order_;
  std::size_t offset_ = 0;
};

}  // namespace ved::io
