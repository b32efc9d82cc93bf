#pragma once

#include "io/formats/ply/ply_header.hpp"
#include "io/reading/imported_mesh.hpp"
#include "io/reading/side_files.hpp"

namespace ved::io {

/// Colors a PLY file's faces from the textures that its header names.
class PlyTextures {
 public:
  PlyTextures(const Source& source, const PlyHeader& header, Loaded& loaded)
      : path_(source.path), names_(header.textures), textures_(source, loaded) {}

  bool empty() const { return names_.empty(); }

  /// For a face that lists its own places. A `number` that names no texture leaves it as it is.
  void color_last_face(ImportedMesh& mesh, double number, std::span<const Vec2> places);

  /// For a file whose dots have the places. They lie in the first texture.
  void add_dot_place(const Vec2& place) { dot_places_.emplace_back(place); }
  void color_other_faces_by_dots(ImportedMesh& mesh);

 private:
  Path path_;
  std::vector<std::string> names_;
  Textures textures_;
  std::vector<Vec2> dot_places_;
};

}  // namespace ved::io
