#pragma once

#include <assimp/scene.h>

#include "io/reading/imported_mesh.hpp"
#include "io/reading/side_files.hpp"

namespace ved::io {

/// Finds the colors of one Assimp mesh's faces.
class AssimpSurface {
 public:
  AssimpSurface(const aiScene& scene, const aiMesh& mesh, const Source& source, Textures& textures);

  /// Closes the mesh's open polygon, whose corners are these vertices.
  void close_polygon(ImportedMesh& mesh, std::span<const unsigned> vertices) const;

 private:
  /// Null if the material has none that this mesh can show. The last one found sets the mapping.
  const Image* find_texture(const aiScene& scene, const aiMaterial& material, aiTextureType type,
                            const Source& source, Textures& textures);

  const aiMesh& mesh_;

  Rgb color_ = plain_color;
  TextureUse use_;
  unsigned channel_ = 0;
  aiUVTransform transform_;
};

}  // namespace ved::io
