#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "ved/geometry/triangulator.hpp"
#include "ved/render/camera.hpp"

namespace ved::render {

/// A face as the planes on which it is drawn: its own, or if it is warped, those of its folds.
class DrawnFace {
 public:
  using Fold = std::array<Vec3, 3>;

  void become(const Outline& outline);

  const Plane& plane() const { return plane_; }
  std::span<const Fold> folds() const { return folds_; }  ///< None if it is flat.

  /// How far the corners of a polygon that counts as flat stray from its plane.
  double roughness() const { return roughness_; }

  struct Passage {
    std::size_t fold = 0;
    double inside = 0;  ///< The least of the ray's barycentric coordinates.
  };

  /// Through the fold that the ray meets most surely, of those that face it.
  std::optional<Passage> passage_of(const Ray& ray) const;
  Plane plane_under(const Ray& ray) const;
  static Plane plane_of(const Fold& fold);

 private:
  Plane plane_;
  double roughness_ = 0;
  std::vector<Fold> folds_;
  Triangulator triangulator_;
};

}  // namespace ved::render
