#include <algorithm>

#include "render/pipeline/cluster.hpp"
#include "ved/base/shared_list.hpp"
#include "ved/model/painted_faces.hpp"

namespace ved::render {

void mark_paint(Clusters& clusters, const Mesh& mesh) {
  std::vector<PolygonId> pieces;
  for (const std::shared_ptr<Cluster>& cluster : clusters) {
    if (!cluster->has_paint || cluster->edges_only) continue;
    for (const PolygonId id : cluster->polygons) {
      if (mesh.styles[id].paint_tag != unpainted) pieces.push_back(id);
    }
  }
  const PieceSides sides(mesh, pieces);
  const std::vector<DotId> dots = paint_dots(mesh, sides);
  for (std::shared_ptr<Cluster>& shared : clusters) {
    if (!shared->has_paint) continue;
    Cluster& cluster = unshared(shared);
    cluster.paint_seams.clear();
    for (const EdgeEnds ends : cluster.edges) {
      const Edge edge = Edge::between(cluster.dots[ends.a], cluster.dots[ends.b]);
      cluster.paint_seams.push_back(
          std::ranges::binary_search(sides.seams, edge, std::less(), &PaintSeam::edge));
    }
    cluster.paint_dots.clear();
    for (const DotId dot : cluster.dots)
      cluster.paint_dots.push_back(std::ranges::binary_search(dots, dot));
  }
}

}  // namespace ved::render
