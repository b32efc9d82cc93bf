#include "io/formats/ply/ply_textures.hpp"

namespace ved::io {

void PlyTextures::color_last_face(ImportedMesh& mesh, double number, std::span<const Vec2> places) {
  if (places.size() < mesh.polygon(mesh.polygon_count() - 1).size()) return;
  if (!(number >= 0 && number < names_.size())) return;
  if (const Image* texture = textures_.from_file(path_, names_[static_cast<std::size_t>(number)])) {
    mesh.texture_last_polygon({{.image = texture, .least_alpha = faintest_alpha}}, places);
  }
}

void PlyTextures::color_other_faces_by_dots(ImportedMesh& mesh) {
  if (empty() || dot_places_.empty()) return;
  const Image* texture = textures_.from_file(path_, names_[0]);
  if (texture == nullptr) return;
  std::vector<Vec2> places;
  for (std::size_t i = 0; i < mesh.polygon_count(); ++i) {
    const std::span<const DotId> corners = mesh.polygon(i);
    if (corners.size() < 3 || mesh.texturing().covers(i)) continue;
    places.clear();
    for (const DotId dot : corners) places.push_back(dot_places_[dot]);
    mesh.texturing().add(i, {{.image = texture, .least_alpha = faintest_alpha}}, places);
  }
}

}  // namespace ved::io
