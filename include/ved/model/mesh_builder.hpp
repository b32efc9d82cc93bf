#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include "ved/model/mesh.hpp"

namespace ved {

/// Where a new dot comes from: one dot, a place between two, or the mean of several.
struct DotOrigin {
  DotOrigin(DotId dot) : from(dot), to(dot) {}
  DotOrigin(DotId a, DotId b, double share_of_b) : from(a), to(b), share(share_of_b) {}
  DotOrigin(std::span<const DotId> dots) : several(dots) {}

  /// What such a dot gets of something that every dot has.
  Vec3 mix(std::span<const Vec3> values) const;

  DotId from;
  DotId to;
  double share = 0;
  std::span<const DotId> several;
};

/// A mesh under construction, in plain vectors.
struct MeshBuilder {
  std::vector<Vec3> dots;
  std::vector<std::uint32_t> starts{0};
  std::vector<DotId> corners;
  std::vector<Style> styles;
  std::vector<std::vector<Vec3>> shapes;  ///< Where one is short, the offsets are zero.

  /// Starts with the dots of `mesh`, under the same numbers, and no polygons.
  static MeshBuilder with_dots_of(const Mesh& mesh);

  void reserve(const Counts& counts);

  DotId add_dot(const Vec3& position) {
    dots.push_back(position);
    return DotId(dots.size() - 1);
  }

  /// These carry along all that a dot has besides its place: from dots that are here already, or
  /// from one of another mesh.
  DotId add_dot(const Vec3& position, const DotOrigin& origin);
  DotId add_dot(const Vec3& position, const Mesh& mesh, DotId origin);

  /// Makes a polygon of the corners pushed since the last one.
  PolygonId close_polygon(Style style) {
    starts.push_back(static_cast<std::uint32_t>(corners.size()));
    styles.push_back(style);
    return PolygonId(styles.size() - 1);
  }
  PolygonId add_polygon(std::span<const DotId> outline, Style style) {
    for (const DotId dot : outline) corners.push_back(dot);
    return close_polygon(style);
  }
  PolygonId add_polygon(std::initializer_list<DotId> outline, Style style) {
    return add_polygon(std::span(outline.begin(), outline.size()), style);
  }

  /// Adds the dots and polygons of `mesh` after those already here.
  void append(const Mesh& mesh);

  /// Moves the arrays out, and leaves the builder empty.
  Mesh finish();
};

}  // namespace ved
