#include "engine/own_elements.hpp"

#include <algorithm>

namespace ved {

std::vector<DotId> own_dots(const Object& object) {
  std::vector<DotId> dots;
  for (const DotId dot : object.mesh.dot_ids()) dots.push_back(dot);
  if (!object.mirror) return dots;
  for (const DotId dot : object.mesh.dot_ids()) {
    if (!object.mirror->holds(object.mesh.dots[dot])) dots.push_back(dot);
  }
  return dots;
}

std::vector<PolygonId> own_polygons(const Object& object) {
  const Mesh& mesh = object.mesh;
  const auto on_mirror = [&](DotId dot) {
    return object.mirror && object.mirror->holds(mesh.dots[dot]);
  };
  std::vector<PolygonId> polygons;
  std::vector<PolygonId> mirrored;
  for (const PolygonId id : mesh.polygon_ids()) {
    const bool in_plane = std::all_of(mesh.polygon(id).begin(), mesh.polygon(id).end(), on_mirror);
    if (!in_plane || !mesh.is_face(id)) polygons.push_back(id);
    if (!in_plane && object.mirror) mirrored.push_back(id);
  }
  polygons.insert(polygons.end(), mirrored.begin(), mirrored.end());
  return polygons;
}

}  // namespace ved
