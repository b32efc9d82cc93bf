#pragma once

#include "ved/geometry/polygon.hpp"
#include "ved/ops/decimate.hpp"

namespace ved::ops::reduction {

using VertexId = Id<struct VertexTag>;
using FacetId = Id<struct ReducedFacetTag>;
using BodyId = Id<struct BodyTag>;
using Ring = std::vector<VertexId>;

struct Vertex {
  Vec3 at{0};
  BodyId body;
  DotId dot;                  ///< Whose skin weights and shape offsets it keeps.
  DotId twin;                 ///< The same for its mirror image, if its body is folded.
  bool fixed = false;         ///< A polygon that is to stay uses it.
  bool on_seam = false;       ///< It stays in its body's mirror plane.
  bool loose = false;         ///< The surface around it has changed, so it may move to make up.
  std::uint32_t carrier = 0;  ///< Its first entry in `Polyhedron::carriers`.
  std::vector<FacetId> facets;
};

struct Facet {
  Ring corners;  ///< None once it is gone.
  BodyId body;
  PolygonId source;
  PolygonId back_source;                  ///< Valid if it is two-sided.
  std::array<std::uint16_t, 2> colors{};  ///< Places in the palette, for its front and back.
  float weight = 1;                       ///< How much its looks count.
  bool straddles = false;                 ///< With its mirror image, it is one polygon.
  bool warped = false;                    ///< It was not flat to begin with, and need not be.
  bool square = false;                    ///< It is part of a blocky body, and keeps its normal.
  bool reshaped = false;

  bool alive() const { return !corners.empty(); }
  bool two_sided() const { return back_source.valid(); }
};

/// What the facets of one part have in common.
struct Body {
  std::optional<Mirror> seam;  ///< Where it meets its own mirror image.
  BodyId twin;                 ///< If it is folded: the body that gets its image, maybe itself.
  std::size_t places = 1;      ///< How often it occurs, not counting what folding has taken away.
  std::size_t drawn = 1;       ///< How many copies are drawn, which stand for all.
  bool faces_up = false;       ///< It is a terrain: none of its facets points down.

  /// How often it occurs, with what folding has taken away.
  std::size_t copies() const { return places * (twin.valid() ? 2 : 1); }
};

/// The faces of several parts as welded polygons, which know their neighbors. Of a symmetric model
/// it holds one half: it is *folded*.
struct Polyhedron {
  Polyhedron(std::span<const Decimated> parts, const Palette& palette, const Progress* progress);

  std::vector<Vertex> vertices;
  std::vector<Facet> facets;
  std::vector<Body> bodies;
  Mirror fold;

  /// What takes a vertex to where it is drawn: for each pose, one for each of its body's copies.
  std::vector<Affine> carriers;
  std::size_t pose_count = 1;

  const Affine& carrier(VertexId id, std::size_t pose, std::size_t copy) const {
    const Vertex& vertex = vertices[id];
    return carriers[vertex.carrier + pose * bodies[vertex.body].drawn + copy];
  }

  IdRange<VertexId> vertex_ids() const { return IdRange<VertexId>(vertices.size()); }
  std::vector<FacetId> living() const;

  /// How many polygons a facet stands for.
  std::size_t price(const Facet& facet) const;
  std::size_t price() const;

  /// How many dots the vertices stand for.
  std::size_t dot_count() const;

  /// The facet that has a side from one vertex to the other, if any.
  FacetId facet_along(VertexId from, VertexId to) const;

  /// Whether a facet meets the seam in just one row of sides, as it must to straddle it.
  bool abuts_seam(const Facet& facet) const;

  /// The sets of facets that are linked by vertices.
  std::vector<std::vector<FacetId>> pieces() const;

  Bounds bounds() const;
  void points_of(const Facet& facet, std::vector<Vec3>& points) const;

  /// Fills in the vertices' lists of facets.
  void link();

  /// Replaces a facet by its triangles. The first keeps its number. Linking is left to do.
  void triangulate(FacetId id);

  /// Writes the facets into the parts that they came from, unfolded.
  void write_to(std::vector<Decimated>& parts, const Palette& palette, Progress* progress) const;
};

inline bool is_along_an_axis(const Vec3& vector) {
  const Vec3 size = glm::abs(vector);
  return size.x + size.y + size.z <= 1.0001 * std::max({size.x, size.y, size.z});
}

/// The place of a vertex in a ring, or the ring's size.
inline std::size_t place_in(const Ring& ring, VertexId vertex) {
  return std::find(ring.begin(), ring.end(), vertex) - ring.begin();
}
inline VertexId after(const Ring& ring, std::size_t place) {
  return ring[place + 1 == ring.size() ? 0 : place + 1];
}
inline VertexId before(const Ring& ring, std::size_t place) {
  return ring[(place == 0 ? ring.size() : place) - 1];
}
inline bool has_side(const Ring& ring, VertexId from, VertexId to) {
  const std::size_t place = place_in(ring, from);
  return place < ring.size() && after(ring, place) == to;
}

}  // namespace ved::ops::reduction
