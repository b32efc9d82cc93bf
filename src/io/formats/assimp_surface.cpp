#include "io/formats/assimp_surface.hpp"

#include <assimp/commonMetaData.h>

#include <algorithm>

#include "io/colors.hpp"
#include "ved/model/text.hpp"

namespace ved::io {
namespace {

/// The mean over a face's corners of `value(vertex)`.
template <class Value>
auto mean_over(const aiFace& face, const Value& value) {
  decltype(value(0)) sum(0);
  for (const unsigned vertex : std::span(face.mIndices, face.mNumIndices)) sum += value(vertex);
  return sum / static_cast<double>(face.mNumIndices);
}

/// Brings a coordinate into the texture, unless the texture just repeats.
double wrap_coordinate(double value, aiTextureMapMode mode) {
  if (mode == aiTextureMapMode_Wrap) return value;
  if (mode == aiTextureMapMode_Mirror) value = std::abs(value - 2 * std::round(value / 2));
  return std::clamp(value, 0.0, std::nextafter(1.0, 0.0));
}

/// Undoes Assimp's conversion of KHR_texture_transform, and applies that as glTF defines it, with
/// v running down.
Vec2 apply_gltf_transform(const aiUVTransform& transform, const Vec2& place) {
  const double cos = std::cos(transform.mRotation);
  const double sin = -std::sin(transform.mRotation);
  const Vec2 scale(transform.mScaling.x, transform.mScaling.y);
  const Vec2 offset(transform.mTranslation.x - scale.x * (1 - cos + sin) / 2,
                    scale.y * (sin + cos - 1) / 2 + 1 - scale.y - transform.mTranslation.y);
  const Vec2 scaled = Vec2(place.x, 1 - place.y) * scale;
  return {offset.x + cos * scaled.x + sin * scaled.y,
          1 - (offset.y - sin * scaled.x + cos * scaled.y)};
}

}  // namespace

std::string generator_of(const aiScene& scene) {
  aiString generator;
  if (scene.mMetaData != nullptr) scene.mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, generator);
  return generator.C_Str();
}

AssimpSurface::AssimpSurface(const aiScene& scene, const aiMesh& mesh, const Source& source,
                             Textures& textures)
    : mesh_(mesh),
      gltf_(extension_of(source.path).starts_with(".gl")),
      base_(gltf_ ? Vec3(1) : to_channels(plain_color)) {
  const aiMaterial& material = *scene.mMaterials[mesh.mMaterialIndex];
  aiColor4D color;
  if (material.GetName() != aiString(AI_DEFAULT_MATERIAL_NAME) &&
      material.Get(AI_MATKEY_COLOR_DIFFUSE, color) == aiReturn_SUCCESS) {
    base_ = {color.r, color.g, color.b};
    if (!gltf_ && has_linear_materials(generator_of(scene))) base_ = from_linear(base_);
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
  Vec2 place = mean_over(face, [&](unsigned vertex) {
    const aiVector3D& corner = mesh_.mTextureCoords[channel_][vertex];
    return Vec2(corner.x, corner.y);
  });
  place = gltf_ ? apply_gltf_transform(transform_, place)
                : place * Vec2(transform_.mScaling.x, transform_.mScaling.y) +
                      Vec2(transform_.mTranslation.x, transform_.mTranslation.y);
  return {wrap_coordinate(place.x, wrapping_[0]), wrap_coordinate(place.y, wrapping_[1])};
}

// glTF multiplies all three sources, as amounts of light. In the older formats the most specific
// one wins, and is sRGB.
Rgb AssimpSurface::color_of(const aiFace& face) const {
  Vec3 color = base_;
  if (mesh_.HasVertexColors(0)) {
    const Vec3 mean = mean_over(face, [&](unsigned vertex) {
      const aiColor4D& corner = mesh_.mColors[0][vertex];
      return Vec3(corner.r, corner.g, corner.b);
    });
    // Modelers write white where nothing was painted.
    color = gltf_ || mean == Vec3(1) ? color * mean : mean;
  }
  if (texture_ != nullptr) {
    const Vec3 texel = to_channels(texture_color(*texture_, place_in_texture(face)));
    color = gltf_ ? color * to_linear(texel) : texel;
  }
  return to_rgb(gltf_ ? from_linear(color) : color);
}

}  // namespace ved::io
