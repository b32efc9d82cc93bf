#include "io/formats/assimp/assimp_surface.hpp"

#include <assimp/commonMetaData.h>

#include <algorithm>

#include "io/color/colors.hpp"
#include "ved/base/text.hpp"

namespace ved::io {
namespace {

/// The mean over a face's corners of `value(vertex)`.
template <class Value>
auto mean_over(const aiFace& face, const Value& value) {
  decltype(value(0)) sum(0);
  for (const unsigned vertex : std::span(face.mIndices, face.mNumIndices)) sum += value(vertex);
  return sum / static_cast<double>(face.mNumIndices);
}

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
    : mesh_(mesh), base_(to_channels(plain_color)) {
  const aiMaterial& material = *scene.mMaterials[mesh.mMaterialIndex];
  aiColor4D color;
  if (material.GetName() != aiString(AI_DEFAULT_MATERIAL_NAME) &&
      material.Get(AI_MATKEY_COLOR_DIFFUSE, color) == aiReturn_SUCCESS) {
    base_ = {color.r, color.g, color.b};
    if (has_linear_materials(generator_of(scene))) base_ = from_linear(base_);
  }
  find_texture(scene, material, source, textures);
}

void AssimpSurface::find_texture(const aiScene& scene, const aiMaterial& material,
                                 const Source& source, Textures& textures) {
  aiString name;
  if (material.GetTexture(aiTextureType_DIFFUSE, 0, &name, nullptr, &channel_, nullptr, nullptr,
                          wrapping_.data()) != aiReturn_SUCCESS) {
    return;
  }
  if (!mesh_.HasTextureCoords(channel_)) channel_ = 0;
  if (!mesh_.HasTextureCoords(channel_)) return;
  material.Get(AI_MATKEY_UVTRANSFORM(aiTextureType_DIFFUSE, 0), transform_);
  const aiTexture* embedded = scene.GetEmbeddedTexture(name.C_Str());
  // A height of zero marks a whole image file, whose size is in the width.
  texture_ =
      embedded != nullptr && embedded->mHeight == 0
          ? textures.from_bytes(name.C_Str(),
                                {reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth})
          : textures.from_file(source.path, name.C_Str());
}

Vec2 AssimpSurface::place_in_texture(const aiFace& face) const {
  const Vec2 place = mean_over(face, [&](unsigned vertex) {
    const aiVector3D& corner = mesh_.mTextureCoords[channel_][vertex];
    return Vec2(corner.x, corner.y);
  });
  return place * Vec2(transform_.mScaling.x, transform_.mScaling.y) +
         Vec2(transform_.mTranslation.x, transform_.mTranslation.y);
}

// Of the texture, the vertices' colors and the material's, the most specific one wins.
Rgb AssimpSurface::color_of(const aiFace& face) const {
  Vec3 color = base_;
  if (mesh_.HasVertexColors(0)) {
    const Vec3 mean = mean_over(face, [&](unsigned vertex) {
      const aiColor4D& corner = mesh_.mColors[0][vertex];
      return Vec3(corner.r, corner.g, corner.b);
    });
    // Modelers write white where nothing was painted.
    if (mean != Vec3(1)) color = mean;
  }
  if (texture_ == nullptr) return to_rgb(color);
  return texture_color(*texture_, place_in_texture(face),
                       {wrapping_of(wrapping_[0]), wrapping_of(wrapping_[1])});
}

}  // namespace ved::io
