#pragma once

#include "io/formats/gltf/primitive.hpp"
#include "io/reading/imported_mesh.hpp"
#include "io/reading/side_files.hpp"

namespace ved::io {

/// Finds the colors of one primitive's polygons. glTF multiplies the material's color, the
/// vertices' and the texture's, as amounts of light.
class GltfSurface {
 public:
  GltfSurface(GltfFile& file, const GltfPrimitive& primitive, const JsonValue& material,
              const Path& owner, Textures& textures);

  /// Closes the mesh's open polygon, whose corners are these vertices.
  void close_polygon(ImportedMesh& mesh, std::span<const std::uint32_t> vertices) const;

 private:
  void read_places(const GltfPrimitive& primitive, const JsonValue& use);

  TextureUse use_;
  Accessor vertex_colors_;
  Accessor places_;
  Vec2 offset_{0};
  Vec2 scale_{1};
  Vec2 turn_{1, 0};  ///< Its cosine and sine.
};

}  // namespace ved::io
