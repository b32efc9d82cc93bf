#include "io/formats/assimp/assimp_surface.hpp"

#include <assimp/commonMetaData.h>

#include <algorithm>

#include "io/color/colors.hpp"
#include "ved/base/text.hpp"

namespace ved::io {
namespace {

Wrapping wrapping_of(aiTextureMapMode mode) {
  if (mode == aiTextureMapMode_Wrap) return Wrapping::repeat;
  return mode == aiTextureMapMode_Mirror ? Wrapping::mirror : Wrapping::clamp;
}

/// The program that wrote the file, or empty.
std::string generator_of(const aiScene& scene) {
  aiString generator;
  if (scene.mMetaData != nullptr) scene.mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, generator);
  return generator.C_Str();
}

}  // namespace

AssimpSurface::AssimpSurface(const aiScene& scene, const aiMesh& mesh, const Source& source,
                             Textures& textures)
    : mesh_(mesh) {
  const aiMaterial& material = *scene.mMaterials[mesh.mMaterialIndex];
  const auto channels_of = [&](const aiColor4D& color) {
    const Vec3 value(color.r, color.g, color.b);
    return has_linear_materials(generator_of(scene)) ? from_linear(value) : value;
  };
  aiColor4D color;
  if (material.GetName() != aiString(AI_DEFAULT_MATERIAL_NAME) &&
      material.Get(AI_MATKEY_COLOR_DIFFUSE, color) == aiReturn_SUCCESS)
    color_ = to_rgb(channels_of(color));
  const Image* emission = find_texture(scene, material, aiTextureType_EMISSIVE, source, textures);
  use_.texture.image = find_texture(scene, material, aiTextureType_DIFFUSE, source, textures);
  use_.texture.least_alpha = faintest_alpha;
  if (material.GetTextureCount(aiTextureType_EMISSIVE) > 0) {
    use_.tint = {use_ ? Vec3(1) : to_linear(to_channels(color_)), Vec3(1)};
    use_ = textures.with_emission(use_, emission);
  } else if (material.Get(AI_MATKEY_COLOR_EMISSIVE, color) == aiReturn_SUCCESS) {
    use_.tint.emission = to_linear(to_channels(to_rgb(channels_of(color))));
    color_ = use_.tint.applied_to(color_);
  }
}

const Image* AssimpSurface::find_texture(const aiScene& scene, const aiMaterial& material,
                                         aiTextureType type, const Source& source,
                                         Textures& textures) {
  aiString name;
  unsigned channel = 0;
  std::array<aiTextureMapMode, 3> modes{};
  if (material.GetTexture(type, 0, &name, nullptr, &channel, nullptr, nullptr, modes.data()) !=
      aiReturn_SUCCESS) {
    return nullptr;
  }
  if (!mesh_.HasTextureCoords(channel)) channel = 0;
  if (!mesh_.HasTextureCoords(channel)) return nullptr;
  channel_ = channel;
  use_.texture.wrapping = {wrapping_of(modes[0]), wrapping_of(modes[1])};
  material.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform_);
  const aiTexture* embedded = scene.GetEmbeddedTexture(name.C_Str());
  // A height of zero marks a whole image file, whose size is in the width.
  if (embedded == nullptr || embedded->mHeight != 0)
    return textures.from_file(source.path, name.C_Str());
  return textures.from_bytes(name.C_Str(),
                             {reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth});
}

// Of the texture, the vertices' colors and the material's, the most specific one wins.
void AssimpSurface::close_polygon(ImportedMesh& mesh, std::span<const unsigned> vertices) const {
  Vec3 painted(1);
  if (mesh_.HasVertexColors(0)) {
    Vec3 sum(0);
    for (const unsigned vertex : vertices) {
      const aiColor4D& corner = mesh_.mColors[0][vertex];
      sum += Vec3(corner.r, corner.g, corner.b);
    }
    painted = sum / static_cast<double>(vertices.size());
  }
  // Modelers write white where nothing was painted.
  mesh.close_polygon(painted != Vec3(1) ? to_rgb(painted) : color_);
  if (!use_) return;
  std::vector<Vec2> places;
  for (const unsigned vertex : vertices) {
    const aiVector3D& place = mesh_.mTextureCoords[channel_][vertex];
    places.emplace_back(place.x * transform_.mScaling.x + transform_.mTranslation.x,
                        place.y * transform_.mScaling.y + transform_.mTranslation.y);
  }
  mesh.texture_last_polygon(use_, places);
}

}  // namespace ved::io
