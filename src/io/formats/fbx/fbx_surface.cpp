#include "io/formats/fbx/fbx_surface.hpp"

#include <algorithm>
#include <string>

#include "io/color/colors.hpp"
#include "io/streams/encoding.hpp"
#include "ved/io/image_file.hpp"
#include "ved/model/limits.hpp"

namespace ved::io {
namespace {

/// Textures and videos spell it differently.
std::string_view picture_name(const FbxElement& element) {
  for (const std::string_view key : {"RelativeFilename", "FileName", "Filename"}) {
    if (!element[key].text().empty()) return element[key].text();
  }
  return {};
}

const FbxObject* texture_at(const FbxObject& material,
                            std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    const FbxObject* input = material.input_at(key);
    if (input == nullptr) continue;
    if (input->kind() == "Texture") return input;
    if (const auto layers = input->inputs_of("Texture"); !layers.empty()) return layers[0];
  }
  return nullptr;
}

Vec2 pair_in(const FbxElement& element, double fallback) {
  return {element.number(0, fallback), element.number(1, fallback)};
}

void read_mapping(const FbxObject& texture, FbxMaterial& material) {
  const FbxElement& element = texture.element;
  material.uv_set = texture.property("UVSet").text(4);
  material.uv_scale = texture.vector("Scaling", {pair_in(element["ModelUVScaling"], 1), 1});
  material.uv_offset =
      texture.vector("Translation", {pair_in(element["ModelUVTranslation"], 0), 0});
  std::array<Wrapping, 2>& wrapping = material.use.texture.wrapping;
  if (texture.number("WrapModeU", 0) != 0) wrapping[0] = Wrapping::clamp;
  if (texture.number("WrapModeV", 0) != 0) wrapping[1] = Wrapping::clamp;
}

}  // namespace

FbxMaterials::FbxMaterials(const FbxObjects& objects, const Source& source, Loaded& loaded)
    : source_(source),
      textures_(source, loaded),
      is_text_(objects.file().is_text),
      is_linear_(
          has_linear_materials(objects.file().root["FBXHeaderExtension"]["Creator"].text())) {
  // A picture that several textures use is stored only once.
  for (const FbxObject* video : objects.all_of("Video")) {
    const FbxElement& content = video->element["Content"];
    if (!content.text().empty()) embedded_.emplace(picture_name(video->element), &content);
  }
}

const FbxMaterial& FbxMaterials::of(const FbxObject& material) {
  const auto [entry, is_new] = known_.try_emplace(&material, FbxMaterial{plain_color});
  FbxMaterial& made = entry->second;
  if (!is_new) return made;
  const auto channels_of = [&](const std::string& kind, const Vec3& fallback) {
    const Vec3 value =
        material.vector(kind + "Color", fallback) * material.number(kind + "Factor", 1);
    return is_linear_ ? from_linear(value) : value;
  };
  if (material.property("DiffuseColor"))
    made.color = to_rgb(channels_of("Diffuse", to_channels(plain_color)));
  const FbxObject* base = texture_at(
      material, {"DiffuseColor", "Maya|DiffuseTexture", "Maya|baseColor", "Maya|TEX_color_map",
                 "3dsMax|Parameters|base_color_map", "3dsMax|main|base_color_map"});
  const FbxObject* emissive = texture_at(material, {"EmissiveColor"});
  if (base != nullptr || emissive != nullptr)
    read_mapping(base != nullptr ? *base : *emissive, made);
  if (base != nullptr) made.use.texture.image = image_of(*base);
  made.use.texture.least_alpha = faintest_alpha;
  if (emissive == nullptr) {
    made.use.tint.emission = to_linear(channels_of("Emissive", Vec3(0)));
    made.color = made.use.tint.applied_to(made.color);
  } else {
    made.use.tint = {made.use ? Vec3(1) : to_linear(to_channels(made.color)), Vec3(1)};
    made.use = textures_.with_emission(made.use, image_of(*emissive));
  }
  return made;
}

const Image* FbxMaterials::image_of(const FbxObject& texture) {
  const FbxElement& element = texture.element;
  const std::string name(picture_name(element));
  const std::vector<const FbxObject*> videos = texture.inputs_of("Video");
  const auto found = embedded_.find(picture_name(videos.empty() ? element : videos[0]->element));
  if (found == embedded_.end()) return textures_.from_file(source_.path, name);
  return textures_.decode_once(name, [&] {
    const FbxElement& content = *found->second;
    if (!is_text_) return decode_image(content.text());
    std::string bytes;
    for (std::size_t i = 0; i < content.values.size(); ++i) {
      const std::vector<char> part = decode_base64(content.text(i));
      bytes.append(part.begin(), part.end());
    }
    return decode_image(bytes);
  });
}

FbxLayer::FbxLayer(const FbxElement& element, std::string_view rows, std::string_view indices,
                   std::size_t width)
    : width_(width), numbers_(element[rows].numbers()) {
  const std::string_view mapping = element["MappingInformationType"].text();
  if (mapping == "ByPolygonVertex") mapping_ = Mapping::corner;
  if (mapping == "ByPolygon") mapping_ = Mapping::polygon;
  if (mapping.starts_with("ByVert") || mapping == "ByControlPoint") mapping_ = Mapping::vertex;
  if (!indices.empty() && element["ReferenceInformationType"].text() != "Direct")
    indices_ = element[indices].numbers();
}

std::optional<Vec3> FbxLayer::at(const FbxPolygon& polygon, std::size_t corner) const {
  std::size_t row = mapping_ == Mapping::vertex    ? polygon.vertices[corner]
                    : mapping_ == Mapping::corner  ? polygon.first_corner + corner
                    : mapping_ == Mapping::polygon ? polygon.number
                                                   : 0;
  if (!indices_.empty()) {
    const bool is_index = row < indices_.size() && indices_[row] >= 0 && indices_[row] < 1e12;
    if (!is_index) return std::nullopt;
    row = static_cast<std::size_t>(indices_[row]);
  }
  if (row >= numbers_.size() / width_) return std::nullopt;
  Vec3 value(0);
  for (std::size_t i = 0; i < std::min<std::size_t>(width_, 3); ++i)
    value[static_cast<int>(i)] = numbers_[row * width_ + i];
  return within_limits(value) ? std::optional(value) : std::nullopt;
}

std::optional<Vec3> FbxLayer::mean_over(const FbxPolygon& polygon) const {
  Vec3 sum(0);
  for (std::size_t corner = 0; corner < polygon.vertices.size(); ++corner) {
    const std::optional<Vec3> value = at(polygon, corner);
    if (!value) return std::nullopt;
    sum += *value;
  }
  return sum / static_cast<double>(polygon.vertices.size());
}

FbxSurface::FbxSurface(const FbxObject& model, const FbxElement& mesh, FbxMaterials& materials)
    : mesh_(mesh),
      materials_(materials),
      slots_(model.inputs_of("Material")),
      slot_numbers_(mesh["LayerElementMaterial"], "Materials", {}, 1),
      colors_(mesh["LayerElementColor"], "Colors", "ColorIndex", 4) {}

/// The first, unless one has that name.
const FbxLayer& FbxSurface::uv_layer(std::string_view name) {
  const auto [entry, is_new] = uv_layers_.try_emplace(name);
  if (!is_new) return entry->second;
  const auto named = std::ranges::find_if(mesh_.children, [&](const FbxElement& layer) {
    return layer.name == "LayerElementUV" && layer["Name"].text() == name;
  });
  return entry->second = FbxLayer(named != mesh_.children.end() ? *named : mesh_["LayerElementUV"],
                                  "UV", "UVIndex", 2);
}

// Of the texture, the vertices' colors and the material's, the most specific one wins.
void FbxSurface::close_polygon(ImportedMesh& mesh, const FbxPolygon& polygon,
                               std::span<const std::size_t> corners) {
  const double slot = std::max(0.0, slot_numbers_.mean_over(polygon).value_or(Vec3(0)).x);
  const FbxMaterial* material = slot < static_cast<double>(slots_.size())
                                    ? &materials_.of(*slots_[static_cast<std::size_t>(slot)])
                                    : nullptr;
  // Modelers write white where nothing was painted.
  const Vec3 painted = colors_.mean_over(polygon).value_or(Vec3(1));
  mesh.close_polygon(painted != Vec3(1)    ? to_rgb(painted)
                     : material != nullptr ? material->color
                                           : plain_color);
  if (material == nullptr || !material->use) return;
  const FbxLayer& layer = uv_layer(material->uv_set);
  std::vector<Vec2> places;
  for (const std::size_t corner : corners) {
    const std::optional<Vec3> place = layer.at(polygon, corner);
    if (!place) return;
    places.push_back(Vec2(*place) * material->uv_scale + material->uv_offset);
  }
  mesh.texture_last_polygon(material->use, places);
}

}  // namespace ved::io
