#include <stb_image.h>

#include <algorithm>
#include <limits>
#include <string>

#include "io/formats/fbx/fbx_element.hpp"
#include "io/streams/byte_reader.hpp"
#include "ved/base/text.hpp"

// An element is a record: the offset of its end, its values' count and size, its name, its values,
// and its children. A record of zeros closes a list. Each value starts with a letter for its type.

namespace ved::io {
namespace {

constexpr std::string_view fbx_signature = "Kaydara FBX Binary";
constexpr std::size_t max_fbx_array_bytes = std::numeric_limits<int>::max();  ///< Of all together.

/// Calls `visit` with a zero of the C++ type that an array's letter stands for.
template <class Visit>
auto with_array_type(char type, const Visit& visit) {
  switch (type) {
    case 'b':
    case 'c':
      return visit(std::uint8_t{});
    case 'i':
      return visit(std::int32_t{});
    case 'l':
      return visit(std::int64_t{});
    case 'f':
      return visit(float{});
    case 'd':
      return visit(double{});
    default:
      fail("the file is damaged: {} is no type of value", static_cast<unsigned char>(type));
  }
}

std::size_t unpacked_size(const FbxArray& array) {
  return array.count * with_array_type(array.type, [](auto zero) { return sizeof zero; });
}

class BinaryFbxParser {
 public:
  explicit BinaryFbxParser(std::string_view bytes) : in_(bytes) {}

  FbxFile parse() {
    return in_.naming_byte([&] {
      constexpr std::size_t padding = 5;
      in_.take(fbx_signature.size() + padding);
      FbxFile file{.version = in_.read<std::uint32_t>()};
      has_long_offsets_ = file.version >= 7500;
      read_children(file.root, in_.offset() + in_.bytes_left(), 1);
      return file;
    });
  }

 private:
  std::uint64_t read_size() {
    return has_long_offsets_ ? in_.read<std::uint64_t>() : in_.read<std::uint32_t>();
  }

  void read_children(FbxElement& parent, std::uint64_t parent_end, int depth) {
    // Only its closing record shows that the file is whole.
    while (depth == 1 || in_.offset() < parent_end) {
      const std::uint64_t end = read_size();
      const std::uint64_t value_count = read_size();
      read_size();
      const std::string_view name = in_.take(in_.read<std::uint8_t>());
      if (end == 0) return;
      if (end > in_.offset() + in_.bytes_left()) fail("the file ends too early");
      require_fbx_room(++items_, depth);
      FbxElement& element = parent.children.emplace_back(FbxElement{name});
      for (std::uint64_t i = 0; i < value_count; ++i) {
        require_fbx_room(++items_, depth);
        element.values.push_back(read_value());
      }
      read_children(element, end, depth + 1);
      if (in_.offset() > end || end > parent_end)
        fail("the file is damaged: an element is longer than it says");
      in_.take(end - in_.offset());
    }
  }

  FbxValue read_value() {
    switch (const char type = in_.read<char>()) {
      case 'B':
      case 'C':
        return std::int64_t{in_.read<std::uint8_t>()};
      case 'Y':
        return std::int64_t{in_.read<std::int16_t>()};
      case 'I':
        return std::int64_t{in_.read<std::int32_t>()};
      case 'L':
        return in_.read<std::int64_t>();
      case 'F':
        return double{in_.read<float>()};
      case 'D':
        return in_.read<double>();
      case 'S':
      case 'R':
        return in_.take(in_.read<std::uint32_t>());
      default:
        return read_array(type);
    }
  }

  FbxArray read_array(char type) {
    FbxArray array{.type = type, .count = in_.read<std::uint32_t>()};
    const std::size_t size = unpacked_size(array);
    const bool is_deflated = in_.read<std::uint32_t>() != 0;
    array.form = is_deflated ? FbxArray::Form::deflated : FbxArray::Form::binary;
    array.bytes = in_.take(in_.read<std::uint32_t>());
    constexpr std::size_t best_deflation = 1032;
    if (size > array.bytes.size() * (is_deflated ? best_deflation : 1))
      fail("the file is damaged: an array is too short for its {}", counted(array.count, "number"));
    array_bytes_ += std::max(size, array.bytes.size());
    if (array_bytes_ > max_fbx_array_bytes) fail("its arrays would pass the limit of 2 GiB");
    return array;
  }

  ByteReader in_;
  bool has_long_offsets_ = false;
  std::size_t items_ = 0;
  std::size_t array_bytes_ = 0;
};

}  // namespace

bool is_binary_fbx(std::string_view bytes) { return bytes.starts_with(fbx_signature); }

FbxFile parse_binary_fbx(std::string_view bytes) { return BinaryFbxParser(bytes).parse(); }

std::vector<double> unpack_binary_array(const FbxArray& array) {
  std::string inflated;
  if (array.form == FbxArray::Form::deflated && array.count > 0) {
    inflated.resize(unpacked_size(array));
    const auto size = static_cast<int>(inflated.size());
    if (stbi_zlib_decode_buffer(inflated.data(), size, array.bytes.data(),
                                static_cast<int>(array.bytes.size())) != size)
      fail("the file is damaged: an array cannot be unpacked");
  }
  ByteReader in(inflated.empty() ? array.bytes : inflated);
  std::vector<double> numbers(array.count);
  with_array_type(array.type, [&](auto zero) {
    for (double& number : numbers) number = static_cast<double>(in.read<decltype(zero)>());
  });
  return numbers;
}

}  // namespace ved::io
