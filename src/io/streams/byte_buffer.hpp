#pragma once

#include <bit>
#include <charconv>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "ved/geometry/math.hpp"

namespace ved::io {

/// Part of a file being written. Numbers come out the same in every locale.
class ByteBuffer {
 public:
  /// Appends strings, letters and numbers as text. A number is the shortest text that reads back as
  /// the same value, and a Vec3 is three with blanks between.
  template <class... Parts>
  void text(const Parts&... parts) {
    (append(parts), ...);
  }

  /// Appends numbers as their little-endian bytes.
  template <class... Numbers>
  void binary(Numbers... numbers) {
    static_assert(std::endian::native == std::endian::little);
    (append(std::string_view(reinterpret_cast<const char*>(&numbers), sizeof numbers)), ...);
  }

  std::string_view bytes() const { return {bytes_.data(), size_}; }
  void clear() { size_ = 0; }

 private:
  static constexpr std::size_t max_number_length = 32;

  char* room_for(std::size_t count) {
    if (size_ + count >= bytes_.size()) bytes_.resize(2 * (size_ + count) + 1);
    return bytes_.data() + size_;
  }

  template <class Number>
  void append_number(Number number) {
    char* start = room_for(max_number_length);
    size_ += std::to_chars(start, start + max_number_length, number).ptr - start;
  }

  void append(std::string_view part) {
    std::copy(part.begin(), part.end(), room_for(part.size()));
    size_ += part.size();
  }
  void append(char letter) {
    *room_for(1) = letter;
    ++size_;
  }
  void append(std::integral auto number) { append_number(number); }
  void append(double number) {
    // The shortest text for 100000 would be 1e+05.
    const bool whole =
        std::abs(number) < 1e15 && static_cast<double>(static_cast<std::int64_t>(number)) == number;
    if (whole) return append_number(static_cast<std::int64_t>(number));
    append_number(number);
  }
  void append(const Vec3& vector) { text(vector.x, ' ', vector.y, ' ', vector.z); }

  std::vector<char> bytes_;
  std::size_t size_ = 0;
};

}  // namespace ved::io
