#include "io/formats/ply/ply_textures.hpp"

namespace ved::io {

void PlyTextures::color_last_face(ImportedMesh& mesh, double number, const Vec2& center) {
  if (!(number >= 0 && number < names_.size())) return;
  if (const Image* texture = textures_.from_file(path_, names_[static_cast<std::size_t>(number)])) {
    mesh.set_texture_color(mesh.polygon_count() - 1, texture_color(*texture, center));
  }
}

void PlyTextures::color_other_faces_by_dots(ImportedMesh& mesh) {
  if (empty() || dot_places_.empty()) return;
  const Image* texture = textures_.from_file(path_, names_[0]);
  if (texture == nullptr) return;
  for (std::size_t i = 0; i < mesh.polygon_count(); ++i) {
    const std::span<const DotId> corners = mesh.polygon(i);
    if (corners.size() < 3 || mesh.is_textured(i)) continue;
    Vec2 sum(0);
    for (const DotId dot : corners) sum += dot_places_[dot];
    mesh.set_texture_color(i, texture_color(*texture, sum / static_cast<double>(corners.size())));
  }
}

}  // namespace ved::io
