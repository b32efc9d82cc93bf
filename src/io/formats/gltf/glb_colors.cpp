#include "io/formats/gltf/glb_colors.hpp"

#include "io/color/colors.hpp"
#include "ved/base/text.hpp"
#include "ved/io/image_file.hpp"

namespace ved::io {

GlbColors::GlbColors(const Scene& scene, ColorStorage storage)
    : palette_(scene.palette), storage_(storage) {
  if (storage == ColorStorage::materials) return;
  if (storage == ColorStorage::atlas) atlas_.emplace(scene);
  rows_.resize(palette_.size());
  for (const ColorIndex index : colors_in_use(scene)) {
    const Rgb color = palette_[index].color;
    const glm::vec3 row = atlas_ ? Vec3(atlas_->middle_of(atlas_->swatch_of(color)), 0)
                                 : to_linear(to_channels(color));
    rows_[index] = {row.x, row.y, row.z, 1};
  }
}

std::size_t GlbColors::material(std::uint32_t key) {
  const auto [entry, is_new] = material_numbers_.try_emplace(key, materials_.count);
  if (!is_new) return entry->second;
  std::string name = "colors";
  std::string base = atlas_ ? R"("baseColorTexture":{"index":0},)" : "";
  if (storage_ == ColorStorage::materials) {
    const Rgb color = Rgb::from_hex(key);
    name = "rgb_" + to_text(color);
    base = fmt::format(R"("baseColorFactor":[{},1],)", to_text(to_linear(to_channels(color))));
  }
  return materials_.add(fmt::format(
      R"({{"name":"{}","pbrMetallicRoughness":{{{}"metallicFactor":0}}}})", name, base));
}

std::optional<ColorAttribute> GlbColors::attribute() const {
  if (storage_ == ColorStorage::materials) return {};
  return atlas_ ? ColorAttribute{"TEXCOORD_0", 2} : ColorAttribute{"COLOR_0", 4};
}

void GlbColors::write_rows(const Style& style, std::size_t count, ByteBuffer& out) const {
  const auto row = std::span(rows_[palette_.wrap(style.color)])
                       .first(attribute().value_or(ColorAttribute()).width);
  for (std::size_t i = 0; i < count; ++i) {
    for (const float number : row) out.binary(number);
  }
}

void GlbColors::lay_out_atlas(GltfLayout& layout) {
  if (!atlas_ || materials_.count == 0) return;
  atlas_bytes_ = encode_png(atlas_->image());
  const std::size_t view =
      layout.views.add(fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{}}})",
                                   layout.binary_size, atlas_bytes_.size()));
  atlas_bytes_.append((4 - atlas_bytes_.size() % 4) % 4, '\0');
  layout.binary_size += atlas_bytes_.size();
  constexpr int gl_nearest = 9728;
  atlas_json_ = fmt::format(
      R"(,"textures":[{{"sampler":0,"source":0}}],"samplers":[{{"magFilter":{0},"minFilter":{0}}}])"
      R"(,"images":[{{"name":"colors","mimeType":"image/png","bufferView":{1}}}])",
      gl_nearest, view);
}

}  // namespace ved::io
