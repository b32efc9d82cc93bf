#pragma once

#include <assimp/scene.h>

#include "io/reading/side_files.hpp"

namespace ved::io {

/// Finds the colors of one Assimp mesh's faces.
class AssimpSurface {
 public:
  AssimpSurface(const aiScene& scene, const aiMesh& mesh, const Source& source, Textures& textures);

  Rgb color_of(const aiFace& face) const;

 private:
  void find_texture(const aiScene& scene, const aiMaterial& material, const Source& source,
                    Textures& textures);
  Vec2 place_in_texture(const aiFace& face) const;

  const aiMesh& mesh_;

  Vec3 base_;
  const Image* texture_ = nullptr;
  unsigned channel_ = 0;
  aiUVTransform transform_;
  std::array<aiTextureMapMode, 3> wrapping_{};
};

}  // namespace ved::io
