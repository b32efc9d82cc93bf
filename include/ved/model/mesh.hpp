#pragma once

#include <cstdint>
#include <span>

#include "ved/base/ids.hpp"
#include "ved/base/shared_array.hpp"
#include "ved/base/shared_list.hpp"
#include "ved/geometry/math.hpp"
#include "ved/model/dot_layers.hpp"
#include "ved/model/limits.hpp"

namespace ved {

/// A place in the palette. Any value is allowed, as in a .V10 file: it wraps around the palette.
using ColorIndex = std::int16_t;

enum class Visibility : std::uint8_t { shown, hidden };

/// How much of a polygon budget the user wants spent on a polygon's part of the surface.
enum class Importance : std::uint8_t { normal, low, high };
inline constexpr std::array<std::string_view, 3> importance_names{"normal", "low", "high"};

/// Painting and tracing cut a face into pieces of one color each. Pieces that have the same tag
/// and are joined by edges are one *painted face*. Faces that do not touch may share a tag.
using PaintTag = std::uint16_t;
inline constexpr PaintTag unpainted = 0;

/// Tags for faces that are numbered in a row. They repeat only after 65,535 faces.
inline PaintTag paint_tag_for(std::size_t number) { return number % 0xffff + 1; }

/// What a polygon has besides its corners. Polygons made from another one inherit it, and only
/// those with equal ones merge. `DotLayers` is the same for dots.
struct Style {
  ColorIndex color = 1;
  Visibility visibility = Visibility::shown;
  Importance importance = Importance::normal;
  PaintTag paint_tag = unpainted;

  bool hidden() const { return visibility == Visibility::hidden; }
  bool operator==(const Style&) const = default;
};

/// Each has an offset for every dot.
using ShapeKeys = SharedList<SharedArray<Vec3>>;

/// Dots and colored polygons in flat arrays. A polygon lists its dots counter-clockwise as seen
/// from its visible side. With one corner it is a point, with two a line, with more a face.
/// Loose dots, open surfaces, non-manifold edges and a dot used twice are all allowed.
struct Mesh {
  SharedArray<Vec3> dots;
  /// Each polygon's first corner, then the corner count.
  SharedArray<std::uint32_t> starts = no_polygons();
  SharedArray<DotId> corners;
  SharedArray<Style> styles;
  DotLayers layers;

  const ShapeKeys& shapes() const;
  ShapeKeys& edit_shapes();

  std::size_t dot_count() const { return dots.size(); }
  std::size_t polygon_count() const { return styles.size(); }
  Counts counts() const { return {dots.size(), styles.size(), corners.size()}; }
  IdRange<DotId> dot_ids() const { return IdRange<DotId>(dot_count()); }
  IdRange<PolygonId> polygon_ids() const { return IdRange<PolygonId>(polygon_count()); }

  std::span<const DotId> polygon(PolygonId id) const {
    return {corners.data() + starts[id], corners.data() + starts[id + 1]};
  }
  PolygonId polygon_at(std::size_t corner) const;
  bool is_face(PolygonId id) const { return starts[id + 1] - starts[id] >= 3; }

  static SharedArray<std::uint32_t> no_polygons();
  bool operator==(const Mesh&) const = default;
};

/// The numbers of the shapes that may differ from those of `old`, or have to since the dots do.
std::vector<std::size_t> changed_shapes(const Mesh& mesh, const Mesh& old);

/// Throws an Error unless the arrays agree, every polygon has a corner, every corner names a dot,
/// and all coordinates and counts are within the limits.
void validate(const Mesh& mesh);

/// The same, reading only what differs from a mesh that is known to be valid.
void validate(const Mesh& mesh, const Mesh& known);

}  // namespace ved
