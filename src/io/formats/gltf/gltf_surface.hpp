#pragma once

#include "io/formats/gltf/primitive.hpp"
#include "io/reading/side_files.hpp"

namespace ved::io {

/// Finds the colors of one primitive's polygons. glTF multiplies the material's color, the
/// vertices' and the texture's, as amounts of light.
class GltfSurface {
 public:
  GltfSurface(GltfFile& file, const GltfPrimitive& primitive, const JsonValue& material,
              const Path& owner, Textures& textures);

  Rgb color_of(std::span<const std::uint32_t> vertices) const;

 private:
  void find_texture(GltfFile& file, const JsonValue& texture, const Path& owner,
                    Textures& textures);

  Vec3 factor_{1};
  Accessor vertex_colors_;
  Accessor places_;
  const Image* image_ = nullptr;
  std::array<Wrapping, 2> wrapping_{};
  Vec2 offset_{0};
  Vec2 scale_{1};
  double radians_ = 0;
};

}  // namespace ved::io
