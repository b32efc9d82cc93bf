#pragma once

#include <optional>

#include "ved/ops/elements.hpp"

namespace ved::ops {

/// A box of unit cubes, each empty or of one color. The cube at (0, 0, 0) reaches to (1, 1, 1).
class ColoredVoxels {
 public:
  explicit ColoredVoxels(const glm::ivec3& size)
      : size_(size), colors_(static_cast<std::size_t>(size.x) * size.y * size.z, empty) {}

  const glm::ivec3& size() const { return size_; }
  bool contains(const glm::ivec3& at) const {
    return at.x >= 0 && at.y >= 0 && at.z >= 0 && at.x < size_.x && at.y < size_.y &&
           at.z < size_.z;
  }

  /// The color must not be negative.
  void fill(const glm::ivec3& at, ColorIndex color) { colors_[number_of(at)] = color; }

  /// Nothing outside the box too.
  std::optional<ColorIndex> operator[](const glm::ivec3& at) const {
    if (!contains(at) || colors_[number_of(at)] == empty) return {};
    return colors_[number_of(at)];
  }

 private:
  static constexpr ColorIndex empty = -1;

  std::size_t number_of(const glm::ivec3& at) const {
    return (static_cast<std::size_t>(at.z) * size_.y + at.y) * size_.x + at.x;
  }

  glm::ivec3 size_;
  std::vector<ColorIndex> colors_;
};

/// The closed surface of the cubes, in the fewest polygons. A flat side that has several polygons
/// is one painted face.
Mesh surface_of(const ColoredVoxels& voxels, Progress* progress = nullptr);

}  // namespace ved::ops
