#include <meshoptimizer.h>

#include <algorithm>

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

}  // namespace

Polygons decimate(Mesh& mesh, const Polygons& polygons, std::size_t target) {
  const Doubles doubles(mesh);
  Polygons faces = doubles.with_twins(faces_among(mesh, polygons));
  if (faces.size() <= target) return faces;
  const bool any_back =
      std::any_of(faces.begin(), faces.end(), [&](PolygonId id) { return doubles.is_back(id); });
  const bool has_neighbors = faces.size() < faces_among(mesh, all_polygons(mesh)).size();

  TriangleSoup soup(mesh, doubles, faces);
  soup.simplify(any_back ? target / 2 : target, has_neighbors ? meshopt_SimplifyLockBorder : 0);
  Mesh result = mesh;
  Rewrite rewrite(result);
  for (const PolygonId face : faces) rewrite.erase(face);
  Polygons made = soup.add_to(rewrite);
  if (made.empty()) fail("nothing would be left at {}", counted(target, "polygon"));
  made = rewrite.apply()(made);
  if (made.size() > target) made = merge_coplanar(result, made);
  if (made.size() >= faces.size()) return faces;
  mesh = std::move(result);
  return made;
}

}  // namespace ved::ops
