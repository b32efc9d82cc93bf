#pragma once

#include <optional>
#include <vector>

#include "ved/model/evaluation.hpp"
#include "ved/render/renderer.hpp"

namespace ved {

/// Whether elements behind a face count. Only solid mode covers anything.
enum class Reach { visible, through };

struct ScreenBox {
  Vec2 min;
  Vec2 max;
};

struct ScreenDot {
  DotRef dot;
  Vec2 pixel;
};

/// An element, and where in the scene the pixel meets it.
template <class Element>
struct Hit : Ref<Element> {
  Vec3 point{0};
  Vec3 normal{0};  ///< Of the face, or the mean of those around a dot or edge. Zero without any.
  OccurrenceId occurrence =
      first_occurrence;  ///< The one that it was met in, where `point` and `normal` are.
};

/// Finds elements in a frame drawn from `scene` with `keep_polygons`, in any draw mode.
/// Positions and radii are in the frame's pixels. Hidden elements are never found.
class Picker {
 public:
  Picker(const PreparedScene& scene, const Frame& frame) : scene_(scene), frame_(frame) {}

  /// The nearest to the pixel. Of several in line, the nearest to the eye.
  std::optional<Hit<DotId>> dot_near(const Vec2& pixel, double radius, Reach reach) const;
  std::optional<Hit<Edge>> edge_near(const Vec2& pixel, double radius, Reach reach) const;

  /// A line or point within `radius`, or else the face under the pixel.
  std::optional<Hit<PolygonId>> polygon_near(const Vec2& pixel, double radius) const;

  /// Dots in the box, edges with both ends in it, polygons with their center in it, or objects
  /// with a dot in it.
  Selection in_box(const ScreenBox& box, SelectMode mode, Reach reach) const;

  /// Dots to put numbers on: at most one in each square of `spacing` pixels.
  std::vector<ScreenDot> spread_dots(double spacing, Reach reach) const;

 private:
  const PreparedScene& scene_;
  const Frame& frame_;
};

}  // namespace ved
