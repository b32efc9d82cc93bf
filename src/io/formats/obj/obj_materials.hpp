#pragma once

#include "io/formats/obj/mtl.hpp"
#include "io/reading/side_files.hpp"

namespace ved::io {

/// A material, ready to color polygons.
struct Surface {
  Material material;
  TextureUse use;
};

/// The libraries that one OBJ file names. What is missing gets a note.
class ObjMaterials {
 public:
  ObjMaterials(const Source& source, Loaded& loaded)
      : source_(source), loaded_(loaded), textures_(source, loaded) {}

  /// `names` is the rest of an `mtllib` line. Returns true if it brought new materials.
  bool add_libraries(std::string_view names);

  bool empty() const { return materials_.empty(); }
  bool has_textures() const { return has_textures_; }
  const Surface& surface(std::string_view name);

  /// For when all libraries and names are known.
  void note_missing();

 private:
  std::optional<Path> find_library(std::string_view name) const;
  void add_library(std::string_view name);

  const Source& source_;
  Loaded& loaded_;
  Textures textures_;
  Materials materials_;
  std::set<std::string, std::less<>> lines_seen_;
  std::set<Path> libraries_read_;
  std::map<std::string, Surface, std::less<>> surfaces_;
  Surface plain_;
  std::optional<std::string> unknown_name_;
  std::size_t library_count_ = 0;
  bool has_textures_ = false;
  std::vector<std::string> missing_libraries_;
};

}  // namespace ved::io
