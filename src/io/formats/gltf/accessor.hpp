#pragma once

#include "io/formats/gltf/gltf_file.hpp"

namespace ved::io {

/// The rows of numbers that a glTF accessor stands for, whatever their type and layout.
class Accessor {
 public:
  Accessor() = default;

  /// Refuses one with fewer than `least_width` numbers to a row. `unpacked` replaces its buffer
  /// view, with rows of its own type and no gaps.
  Accessor(GltfFile& file, const JsonValue& index, int least_width,
           std::optional<std::string> unpacked = {});

  std::size_t size() const { return count_; }
  double at(std::size_t row, int column = 0) const;

  /// The first numbers of a row as a glm vector.
  template <class Vector>
  Vector row(std::size_t number) const {
    Vector values;
    for (int i = 0; i < Vector::length(); ++i) values[i] = at(number, i);
    return values;
  }

 private:
  void read_sparse_rows(GltfFile& file, const JsonValue& sparse);

  std::size_t count_ = 0;
  std::size_t type_ = 0;
  std::size_t row_bytes_ = 0;
  std::size_t stride_ = 0;
  bool normalized_ = false;
  std::string_view bytes_;  ///< Empty if the rows are zeros.
  std::shared_ptr<const std::string> unpacked_;
  std::map<std::size_t, const char*> sparse_rows_;
};

// The component types, whose numbers glTF takes from OpenGL.
inline constexpr std::size_t gl_byte = 5120;
inline constexpr std::size_t gl_unsigned_byte = 5121;
inline constexpr std::size_t gl_short = 5122;
inline constexpr std::size_t gl_unsigned_short = 5123;
inline constexpr std::size_t gl_unsigned_int = 5125;
inline constexpr std::size_t gl_float = 5126;

/// Calls `visit` with a zero of the C++ type that a component type stands for.
template <class Visit>
auto with_component_type(std::size_t type, const Visit& visit) {
  switch (type) {
    case gl_byte:
      return visit(std::int8_t{});
    case gl_unsigned_byte:
      return visit(std::uint8_t{});
    case gl_short:
      return visit(std::int16_t{});
    case gl_unsigned_short:
      return visit(std::uint16_t{});
    case gl_unsigned_int:
      return visit(std::uint32_t{});
    case gl_float:
      return visit(float{});
    default:
      fail("{} is no component type", type);
  }
}

inline std::size_t component_bytes(std::size_t type) {
  return with_component_type(type, [](auto zero) { return sizeof zero; });
}

}  // namespace ved::io
