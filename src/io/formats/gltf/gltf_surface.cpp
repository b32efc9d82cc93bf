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

Vec3 mean_vertex_color(const Accessor& rows, std::span<const std::uint32_t> vertices) {
  Vec3 sum(0);
  for (const std::uint32_t vertex : vertices) sum += rows.row<Vec3>(vertex);
  return sum / static_cast<double>(vertices.size());
}

std::size_t coordinate_set(const JsonValue& use) {
  return use.extension("KHR_texture_transform")["texCoord"].count(use["texCoord"].count(0));
}

const Image* gltf_image(GltfFile& file, const JsonValue& texture, const Path& owner,
                        Textures& textures) {
  JsonValue source = texture["source"];
  for (const std::string_view other : {"EXT_texture_webp", "KHR_texture_basisu"}) {
    if (!source) source = texture.extension(other)["source"];
  }
  if (!source) return nullptr;
  const JsonValue image = file.entry("images", source);
  const std::string_view uri = image["uri"].text("");
  if (image["bufferView"]) return textures.from_bytes(image.path(), file.view(image["bufferView"]));
  if (!uri.starts_with("data:")) return textures.from_file(owner, std::string(uri));
  return textures.decode_once(image.path(), [&] { return decode_image(*bytes_in_uri(uri)); });
}

/// A blended texel is kept if it is more than half there.
std::uint8_t least_gltf_alpha(const JsonValue& material) {
  const std::string_view mode = material["alphaMode"].text("OPAQUE");
  const double cutoff = mode == "MASK"    ? material["alphaCutoff"].number(0.5)
                        : mode == "BLEND" ? 0.5
                                          : 0;
  return static_cast<std::uint8_t>(std::ceil(255 * std::clamp(cutoff, 0.0, 1.0)));
}

}  // namespace

GltfSurface::GltfSurface(GltfFile& file, const GltfPrimitive& primitive, const JsonValue& material,
                         const Path& owner, Textures& textures)
    : vertex_colors_(primitive.attribute("COLOR_0", 3)) {
  const JsonValue glossy = material.extension("KHR_materials_pbrSpecularGlossiness");
  const JsonValue metallic = material["pbrMetallicRoughness"];
  use_.tint = {
      (glossy ? glossy["diffuseFactor"] : metallic["baseColorFactor"]).numbers(Vec3(1)),
      material["emissiveFactor"].numbers(Vec3(0)) *
          material.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1)};
  const JsonValue base = glossy ? glossy["diffuseTexture"] : metallic["baseColorTexture"];
  const JsonValue emissive =
      use_.tint.emission != Vec3(0) ? material["emissiveTexture"] : JsonValue();
  const JsonValue& leading = base ? base : emissive;
  if (!leading) return;
  read_places(primitive, leading);
  const auto image_of = [&](const JsonValue& use) -> const Image* {
    if (!use || places_.size() == 0 || coordinate_set(use) != coordinate_set(leading))
      return nullptr;
    return gltf_image(file, file.entry("textures", use["index"]), owner, textures);
  };
  use_.texture = {.image = image_of(base), .least_alpha = least_gltf_alpha(material)};
  if (emissive) use_ = textures.with_emission(use_, image_of(emissive));
  if (!use_) return;
  if (const JsonValue index = file.entry("textures", leading["index"])["sampler"]) {
    constexpr std::size_t gl_nearest = 9728;
    const JsonValue sampler = file.entry("samplers", index);
    use_.texture.wrapping = {gltf_wrapping(sampler["wrapS"]), gltf_wrapping(sampler["wrapT"])};
    use_.texture.is_pixelated = sampler["magFilter"].count(0) == gl_nearest;
  }
}

void GltfSurface::read_places(const GltfPrimitive& primitive, const JsonValue& use) {
  const JsonValue transform = use.extension("KHR_texture_transform");
  offset_ = transform["offset"].numbers(offset_);
  scale_ = transform["scale"].numbers(scale_);
  const double radians = transform["rotation"].number(0);
  turn_ = {portable::cos(radians), portable::sin(radians)};
  places_ = primitive.attribute(fmt::format("TEXCOORD_{}", coordinate_set(use)), 2);
}

void GltfSurface::close_polygon(ImportedMesh& mesh, std::span<const std::uint32_t> vertices) const {
  TextureUse use = use_;
  if (vertex_colors_.size() > 0) use.tint.factor *= mean_vertex_color(vertex_colors_, vertices);
  if (!use) return mesh.close_polygon(to_rgb(from_linear(use.tint.applied_to(Vec3(1)))));
  std::array<Vec2, 3> places{};
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const Vec2 scaled = places_.row<Vec2>(vertices[i]) * scale_;
    const Vec2 place = offset_ + Vec2(turn_.x * scaled.x + turn_.y * scaled.y,
                                      turn_.x * scaled.y - turn_.y * scaled.x);
    places[i] = {place.x, 1 - place.y};  // Here v runs down.
  }
  mesh.close_polygon();
  mesh.texture_last_polygon(use, std::span(places).first(vertices.size()));
}

}  // namespace ved::io
