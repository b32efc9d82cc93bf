#include "io/formats/gltf/gltf_surface.hpp"

#include "ved/base/portable_math.hpp"
#include "ved/geometry/color_space.hpp"
#include "ved/io/image_file.hpp"

namespace ved::io {
namespace {

Wrapping gltf_wrapping(const JsonValue& mode) {
  constexpr std::size_t gl_clamp_to_edge = 33071;
  constexpr std::size_t gl_mirrored_repeat = 33648;
  if (mode.count(0) == gl_clamp_to_edge) return Wrapping::clamp;
  return mode.count(0) == gl_mirrored_repeat ? Wrapping::mirror : Wrapping::repeat;
}

template <class Vector>
Vector mean_row(const Accessor& rows, std::span<const std::uint32_t> vertices) {
  Vector sum(0);
  for (const std::uint32_t vertex : vertices) sum += rows.row<Vector>(vertex);
  return sum / static_cast<double>(vertices.size());
}

}  // namespace

GltfSurface::GltfSurface(GltfFile& file, const GltfPrimitive& primitive, const JsonValue& material,
                         const Path& owner, Textures& textures)
    : vertex_colors_(primitive.attribute("COLOR_0", 3)) {
  const JsonValue glossy = material.extension("KHR_materials_pbrSpecularGlossiness");
  const JsonValue metallic = material["pbrMetallicRoughness"];
  factor_ = (glossy ? glossy["diffuseFactor"] : metallic["baseColorFactor"]).numbers(factor_);
  const JsonValue use = glossy ? glossy["diffuseTexture"] : metallic["baseColorTexture"];
  if (!use) return;
  const JsonValue transform = use.extension("KHR_texture_transform");
  offset_ = transform["offset"].numbers(offset_);
  scale_ = transform["scale"].numbers(scale_);
  radians_ = transform["rotation"].number(0);
  const std::size_t set = transform["texCoord"].count(use["texCoord"].count(0));
  places_ = primitive.attribute(fmt::format("TEXCOORD_{}", set), 2);
  if (places_.size() > 0) find_texture(file, file.entry("textures", use["index"]), owner, textures);
}

void GltfSurface::find_texture(GltfFile& file, const JsonValue& texture, const Path& owner,
                               Textures& textures) {
  if (texture["sampler"]) {
    const JsonValue sampler = file.entry("samplers", texture["sampler"]);
    wrapping_ = {gltf_wrapping(sampler["wrapS"]), gltf_wrapping(sampler["wrapT"])};
  }
  JsonValue source = texture["source"];
  for (const std::string_view other : {"EXT_texture_webp", "KHR_texture_basisu"}) {
    if (!source) source = texture.extension(other)["source"];
  }
  if (!source) return;
  const JsonValue image = file.entry("images", source);
  const std::string_view uri = image["uri"].text("");
  if (image["bufferView"]) {
    image_ = textures.from_bytes(image.path(), file.view(image["bufferView"]));
  } else if (uri.starts_with("data:")) {
    image_ = textures.decode_once(image.path(), [&] { return decode_image(*bytes_in_uri(uri)); });
  } else {
    image_ = textures.from_file(owner, std::string(uri));
  }
}

Rgb GltfSurface::color_of(std::span<const std::uint32_t> vertices) const {
  Vec3 light = factor_;
  if (vertex_colors_.size() > 0) light *= mean_row<Vec3>(vertex_colors_, vertices);
  if (image_ != nullptr) {
    const Vec2 scaled = mean_row<Vec2>(places_, vertices) * scale_;
    const double cos = portable::cos(radians_);
    const double sin = portable::sin(radians_);
    const Vec2 place =
        offset_ + Vec2(cos * scaled.x + sin * scaled.y, cos * scaled.y - sin * scaled.x);
    // Here v runs down.
    light *= to_linear(to_channels(texture_color(*image_, {place.x, 1 - place.y}, wrapping_)));
  }
  return to_rgb(from_linear(light));
}

}  // namespace ved::io
