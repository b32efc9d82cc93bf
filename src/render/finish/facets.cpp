#include "render/finish/facets.hpp"

#include <algorithm>

#include "render/finish/drawn_face.hpp"
#include "render/pipeline/frame.hpp"
#include "ved/render/parallel.hpp"

namespace ved::render {
namespace {

/// Fills part of a row with the folds of a warped face. A fold is convex, so it fills all between
/// two pixels that show it.
void map_folds(const DrawnFace& face, FacetId first, const Camera& camera, int y, int left,
               int right, FacetId* row) {
  const auto look = [&](int x) {
    const auto passage = face.passage_of(camera.ray_through({x + 0.5, y + 0.5}));
    row[x] = first + (passage ? passage->fold : 0);
  };
  const auto fill_between = [&](const auto& self, int from, int to) -> void {
    if (row[from] == row[to]) return std::fill(row + from, row + to, row[to]);
    if (to - from < 2) return;
    const int middle = (from + to) / 2;
    look(middle);
    self(self, from, middle);
    self(self, middle, to);
  };
  look(left);
  look(right - 1);
  fill_between(fill_between, left, right - 1);
}

}  // namespace

Facets::Facets(const Scene& scene, const Progress* progress) {
  DrawnFace face;
  for (const ObjectId id : scene.object_ids()) {
    first_polygons_.push_back(first_facets_.size());
    if (scene.objects[id].hidden) continue;
    const Mesh& mesh = scene.objects[id].mesh;
    for (const PolygonId polygon : watched(mesh.polygon_ids(), progress)) {
      first_facets_.push_back(facets_.size());
      const auto color = static_cast<ColorIndex>(scene.palette.wrap(mesh.styles[polygon].color));
      if (!mesh.is_face(polygon)) {
        facets_.push_back({.object = id, .color = color});
        continue;
      }
      face.become({mesh, polygon});
      const auto add = [&](const Plane& plane) {
        facets_.push_back({plane.normal, glm::dot(plane.normal, plane.point),
                           static_cast<float>(face.roughness()), id, color});
      };
      if (face.folds().empty()) add(face.plane());
      for (const DrawnFace::Fold& fold : face.folds()) add(DrawnFace::plane_of(fold));
    }
  }
  first_facets_.push_back(facets_.size());
}

void Facets::map(const Scene& scene, const Frame& frame, FacetMap& map) const {
  map.size = frame.image.size;
  map.ids.resize(map.size.area());
  for_ranges(map.size.height, 16, [&](std::size_t first_row, std::size_t end_row) {
    DrawnFace face;
    for (int y = static_cast<int>(first_row); y < static_cast<int>(end_row); ++y) {
      const Tag* tags = frame.buffers().visibility.tags(y);
      FacetId* row = &map.at(0, y);
      for (int x = 0, end = 0; x < map.size.width; x = end) {
        for (end = x + 1; end < map.size.width && tags[end] == tags[x];) ++end;
        const std::optional<PolygonRef> shown = frame.polygon_at(x, y);
        const FacetId first = shown ? first_of(shown->object, shown->element) : no_facet;
        if (!shown || first_of(shown->object, PolygonId(shown->element + 1)) == first + 1) {
          std::fill(row + x, row + end, first);
          continue;
        }
        face.become({scene.objects[shown->object].mesh, shown->element});
        map_folds(face, first, frame.camera, y, x, end, row);
      }
    }
  });
}

SightLines::SightLines(const Camera& camera)
    : tapers_(camera.projection == Projection::perspective),
      distance_(camera.distance),
      pixel_angle_(1 / camera.focal),
      eye_(camera.target + camera.backward() * camera.distance),
      forward_(-camera.backward()),
      across_(camera.right() / camera.focal),
      down_(-camera.up() / camera.focal),
      corner_(across_ * (-0.5 * camera.size.width) + down_ * (-0.5 * camera.size.height)) {}

}  // namespace ved::render
