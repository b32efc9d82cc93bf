#pragma once

#include <fmt/format.h>

#include <string>
#include <utility>

#include "io/formats/gltf/accessor.hpp"

namespace ved::io {

/// A JSON array being filled.
struct JsonList {
  std::string items;
  std::size_t count = 0;

  /// Returns the item's index.
  std::size_t add(std::string_view item) {
    items.append(count > 0 ? "," : "").append(item);
    return count++;
  }

  /// As a member after another, or nothing: glTF forbids empty arrays.
  std::string member(std::string_view key) const {
    return count == 0 ? "" : fmt::format(R"(,"{}":[{}])", key, items);
  }
};

/// The accessors of a GLB file being written, whose data follow one another in its binary part.
struct GltfLayout {
  JsonList accessors;
  JsonList views;
  std::size_t binary_size = 0;

  /// `count` rows of `width` numbers. The last two arguments are more members, each after a
  /// comma. Returns the accessor's index.
  std::size_t add(std::size_t component_type, std::size_t width, std::size_t count,
                  std::string_view of_accessor = {}, std::string_view of_view = {}) {
    const std::size_t size = count * width * component_bytes(component_type);
    const std::size_t view =
        views.add(fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{}{}}})",
                              std::exchange(binary_size, binary_size + size), size, of_view));
    const std::string type = width == 1    ? "SCALAR"
                             : width == 16 ? "MAT4"
                                           : fmt::format("VEC{}", width);
    return accessors.add(
        fmt::format(R"({{"bufferView":{},"componentType":{},"type":"{}","count":{}{}}})", view,
                    component_type, type, count, of_accessor));
  }
};

}  // namespace ved::io
