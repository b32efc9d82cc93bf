#include <meshoptimizer.h>

#include <algorithm>

#include "ops/disjoint_sets.hpp"
#include "ops/doubles.hpp"
#include "ops/geometry.hpp"
#include "ops/rewrite.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/model/error.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/text.hpp"
#include "ved/model/triangulator.hpp"
#include "ved/ops/tidy.hpp"

namespace ved::ops {
namespace {

/// Triangles as meshoptimizer takes them. A dot gets a vertex for each look that the faces around
/// it have, since the library keeps the seams between vertices that share a place.
class TriangleSoup {
 public:
  TriangleSoup(const Mesh& mesh, const Doubles& doubles, const Polygons& faces)
      : mesh_(mesh),
        doubles_(doubles),
        middle_(bounds(mesh).center()),
        first_vertex_(mesh.dot_count(), none) {
    Triangulator triangulator;
    for (const PolygonId face : faces) {
      if (doubles.is_back(face)) continue;
      for (const CornerTriple& triangle : triangulator.split({mesh, face})) {
        for (const std::uint32_t corner : triangle)
          indices_.push_back(vertex_for(mesh.polygon(face)[corner], face));
      }
    }
  }

  void simplify(std::size_t triangles, unsigned options) {
    constexpr float any_error = 1e6F;
    indices_.resize(meshopt_simplify(indices_.data(), indices_.data(), indices_.size(),
                                     &positions_[0].x, positions_.size(), sizeof(positions_[0]),
                                     std::min(3 * triangles, indices_.size()), any_error, options,
                                     nullptr));
  }

  /// The pieces, by their roots, that still have more than two triangles back to back.
  Marks standing(DisjointSets<DotId>& pieces) const {
    std::vector<std::uint32_t> corners(mesh_.dot_count());
    std::vector<std::uint32_t> dots(mesh_.dot_count());
    Marks counted_dots(mesh_.dot_count());
    for (const unsigned index : indices_) {
      const DotId dot = vertices_[index].dot;
      ++corners[pieces.root(dot)];
      if (std::exchange(counted_dots[dot], 1) == 0) ++dots[pieces.root(dot)];
    }
    Marks marks(mesh_.dot_count());
    for (const DotId root : mesh_.dot_ids())
      marks[root] = static_cast<char>(dots[root] > 3 || corners[root] == 3);
    return marks;
  }

  std::size_t size() const { return indices_.size() / 3; }

  Polygons add_to(Rewrite& rewrite) const {
    Polygons made;
    for (std::size_t i = 0; i < indices_.size(); i += 3) {
      const std::array triangle{vertices_[indices_[i]].dot, vertices_[indices_[i + 1]].dot,
                                vertices_[indices_[i + 2]].dot};
      if (uses_a_dot_twice(triangle)) continue;
      const PolygonId like = vertices_[indices_[i]].like;
      made.push_back(rewrite.add(triangle, mesh_.styles[like]));
      if (doubles_.is_two_sided(like))
        made.push_back(rewrite.add(reversed(triangle), mesh_.styles[doubles_.twin(like)]));
    }
    return made;
  }

 private:
  static constexpr unsigned none = ~0U;

  struct Vertex {
    DotId dot;
    PolygonId like;  ///< A face with its look.
    unsigned next;   ///< Of the same dot.
  };

  unsigned vertex_for(DotId dot, PolygonId face) {
    unsigned vertex = first_vertex_[dot];
    while (vertex != none && !doubles_.look_alike(mesh_, vertices_[vertex].like, face))
      vertex = vertices_[vertex].next;
    if (vertex != none) return vertex;
    vertices_.push_back({dot, face, first_vertex_[dot]});
    positions_.emplace_back(mesh_.dots[dot] - middle_);
    return first_vertex_[dot] = vertices_.size() - 1;
  }

  const Mesh& mesh_;
  const Doubles& doubles_;
  Vec3 middle_;
  std::vector<unsigned> first_vertex_;
  std::vector<Vertex> vertices_;
  std::vector<glm::vec3> positions_;
  std::vector<unsigned> indices_;
};

/// The library would sooner drop a small piece, or press it flat, than coarsen a large one.
class Decimator {
 public:
  Decimator(const Mesh& mesh, const Doubles& doubles, unsigned options)
      : mesh_(mesh), doubles_(doubles), options_(options), pieces_(linked_dots(mesh)) {}

  Polygons run(const Polygons& faces, std::size_t triangles, Rewrite& rewrite) {
    constexpr std::size_t triangles_of_a_box = 12;
    const TriangleSoup all = simplified(faces, triangles);
    const Marks standing = all.standing(pieces_);
    Polygons large;
    Polygons small;
    Dots small_pieces;
    for (const PolygonId face : faces) {
      (standing[piece_of(face)] ? large : small).push_back(face);
      if (!standing[piece_of(face)]) small_pieces.push_back(piece_of(face));
    }
    if (small.empty()) return all.add_to(rewrite);

    const TriangleSoup spared = sparing(small, triangles_of_a_box * sorted(small_pieces).size());
    Polygons made = spared.add_to(rewrite);
    if (large.empty()) return made;
    const std::size_t left = triangles - std::min(spared.size(), triangles / 2);
    for (const PolygonId face : sparing(large, left).add_to(rewrite)) made.push_back(face);
    return made;
  }

 private:
  DotId piece_of(PolygonId face) { return pieces_.root(mesh_.polygon(face)[0]); }

  TriangleSoup simplified(const Polygons& faces, std::size_t triangles) const {
    TriangleSoup soup(mesh_, doubles_, faces);
    soup.simplify(triangles, options_);
    return soup;
  }

  /// With as many more triangles as it takes for every piece to stand.
  TriangleSoup sparing(const Polygons& faces, std::size_t triangles) {
    for (;; triangles = triangles * 3 / 2 + 4) {
      TriangleSoup soup = simplified(faces, triangles);
      const Marks standing = soup.standing(pieces_);
      const auto stands = [&](PolygonId face) { return standing[piece_of(face)] != 0; };
      if (std::ranges::all_of(faces, stands) || triangles > mesh_.corners.size()) return soup;
    }
  }

  const Mesh& mesh_;
  const Doubles& doubles_;
  unsigned options_;
  DisjointSets<DotId> pieces_;
};

}  // namespace

Polygons decimate(Mesh& mesh, const Polygons& polygons, std::size_t target) {
  const Doubles doubles(mesh);
  Polygons faces = doubles.with_twins(faces_among(mesh, polygons));
  if (faces.size() <= target) return faces;

  // Merging loses nothing, and may be enough.
  Mesh result = mesh;
  Polygons made = merge_coplanar(result, faces);
  if (made.size() > target) {
    const bool any_back =
        std::any_of(faces.begin(), faces.end(), [&](PolygonId id) { return doubles.is_back(id); });
    const bool has_neighbors = faces.size() < faces_among(mesh, all_polygons(mesh)).size();
    result = mesh;
    Rewrite rewrite(result);
    for (const PolygonId face : faces) rewrite.erase(face);
    made = Decimator(mesh, doubles, has_neighbors ? meshopt_SimplifyLockBorder : 0)
               .run(faces, any_back ? target / 2 : target, rewrite);
    if (made.empty()) fail("nothing would be left at {}", counted(target, "polygon"));
    made = rewrite.apply()(made);
    if (made.size() > target) made = merge_coplanar(result, made);
  }
  if (made.size() >= faces.size()) return faces;
  mesh = std::move(result);
  return made;
}

}  // namespace ved::ops
