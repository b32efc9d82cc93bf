#pragma once

#include "ops/solid/exposure.hpp"
#include "ops/tidy/doubles.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/ops/decimate.hpp"

namespace ved::ops {

using TriangleId = Id<struct TriangleTag>;

/// The faces of several parts as one welded set of triangles. The parts' dots are numbered on from
/// one to the next, and a two-sided face is there once.
class Surface {
 public:
  struct Vertex {
    std::uint32_t part = 0;
    bool fixed = false;  ///< A polygon that is to stay uses it.
    bool moved = false;  ///< Or gone.
  };

  explicit Surface(std::span<const Decimated> parts);

  std::vector<Vec3> positions;
  std::vector<Vertex> vertices;
  std::vector<DotTriple> triangles;  ///< By TriangleId. Those that are gone stay in their places.
  std::vector<TriangleId> alive;     ///< In order.

  const std::optional<Mirror>& mirror_at(DotId vertex) const {
    return parts_[vertices[vertex].part].mirror;
  }

  /// How many polygons a triangle stands for, with its back and its mirror image.
  std::size_t price(TriangleId id) const;

  /// The colors of its front and back, which are the same unless it is two-sided.
  std::array<ColorIndex, 2> colors(TriangleId id) const;

  Vec3 area_vector(TriangleId id) const {
    const auto [a, b, c] = triangles[id];
    return glm::cross(positions[b] - positions[a], positions[c] - positions[a]) / 2.0;
  }

  Bounds bounds() const;
  Buckets<TriangleId> triangles_by_vertex() const;

  /// The parts as they are now. A face whose dots have all stayed is kept whole.
  std::vector<Decimated> to_parts() const;

 private:
  void add_part(const Decimated& part);
  Decimated to_part(std::size_t number, std::span<const TriangleId> own) const;
  std::uint32_t part_of(TriangleId id) const { return vertices[triangles[id][0]].part; }

  std::span<const Decimated> parts_;
  std::vector<Doubles> doubles_;         ///< By part.
  std::vector<std::size_t> first_dots_;  ///< By part.
  Dots welded_;                          ///< The vertex that stands for each dot.
  Polygons sources_;                     ///< By triangle.
};

}  // namespace ved::ops
