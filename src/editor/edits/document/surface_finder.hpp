#pragma once

#include <functional>

#include "ved/base/parameter.hpp"
#include "ved/geometry/box_tree.hpp"
#include "ved/model/scene.hpp"
#include "ved/ops/pixel_paint.hpp"

namespace ved::edits {

/// A place on a shown face of a scene.
struct SurfaceSpot {
  ObjectId object;
  ops::FaceSpot spot;  ///< In the stored mesh.
  Vec3 point{0};       ///< In the scene, on whichever occurrence was met.
  Vec3 normal{0};      ///< In the scene.
  Affine to_stored;    ///< From that occurrence.
};

/// Finds the surface of a scene at rest, near some points.
class SurfaceFinder {
 public:
  /// Of faces in one place, it takes the one that points most `toward` a direction.
  SurfaceFinder(const Scene& scene, const Points& near, const Vec3& toward);

  /// The nearest place. Throws an Error if there is no face near the point.
  SurfaceSpot at(const Vec3& point) const;

  /// Places along the surface, from one point to another. Each is `joined` to the next, or within
  /// `step` of it, or else there is a gap between the two.
  using Joined = std::function<bool(const SurfaceSpot&, const SurfaceSpot&)>;
  std::vector<SurfaceSpot> path_between(const Vec3& from, const Vec3& to, double step,
                                        const Joined& joined) const;

 private:
  struct Occurrence {
    ObjectId object;
    Affine to_stored;
  };
  struct SeenTriangle {
    std::uint32_t occurrence;
    PolygonId face;
    std::array<Vec3, 3> corners;
  };

  std::optional<SurfaceSpot> nearest(const Vec3& point, double reach) const;

  Vec3 toward_;
  double reach_ = 0;
  std::vector<Occurrence> occurrences_;
  std::vector<SeenTriangle> triangles_;
  std::optional<BoxTree> tree_;
};

}  // namespace ved::edits
