#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include "ved/model/mesh.hpp"

namespace ved {

/// A mesh under construction, in plain vectors.
struct MeshBuilder {
  std::vector<Vec3> dots;
  std::vector<std::uint32_t> starts{0};
  std::vector<DotId> corners;
  std::vector<Style> styles;
  /// What the dots carry is worked out at the end, from the layers of the meshes that they came
  /// from.
  std::vector<DotLayers> sources;
  LayerRecipe recipe;

  /// Starts with the dots of `mesh`, under the same numbers, and no polygons.
  static MeshBuilder with_dots_of(const Mesh& mesh);

  void reserve(const Counts& counts);

  DotId add_dot(const Vec3& position) {
    dots.push_back(position);
    return DotId(dots.size() - 1);
  }

  /// This one carries a mix of what dots that are here already carry.
  DotId add_dot(const Vec3& position, const DotOrigin& origin);

  /// Adds copies of some dots of a mesh, with all that they carry.
  void add_dots(const Mesh& mesh, std::span<const DotId> ids);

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
