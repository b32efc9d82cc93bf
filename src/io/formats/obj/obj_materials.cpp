#include "io/formats/obj/obj_materials.hpp"

#include <algorithm>

#include "io/streams/encoding.hpp"
#include "io/streams/text_scanner.hpp"
#include "ved/base/text.hpp"
#include "ved/base/unicode.hpp"

namespace ved::io {
namespace {

constexpr std::size_t max_libraries = 1000;

/// Blanks both separate names and occur in them, so a name ends where a word ends in ".mtl".
std::vector<std::string_view> library_names(std::string_view line) {
  std::vector<std::string_view> names;
  std::size_t start = 0;
  TextScanner in(line);
  while (in.more() && names.size() <= max_libraries) {
    const std::string word = lower_case(in.word());
    if (in.more() && !word.ends_with(".mtl") && !word.ends_with(".mtl\"")) continue;
    const std::size_t end = std::min(in.offset(), line.find(" #", start));
    names.push_back(unquoted(trim(line.substr(start, end - start))));
    start = in.offset();
  }
  return names;
}

}  // namespace

bool ObjMaterials::add_libraries(std::string_view names) {
  if (!lines_seen_.emplace(names).second) return false;
  const std::size_t count_before = materials_.size();
  if (find_library(names)) {
    add_library(names);
  } else {
    for (const std::string_view name : library_names(names)) add_library(name);
  }
  if (materials_.size() == count_before) return false;
  has_textures_ = std::any_of(materials_.begin(), materials_.end(), [](const auto& entry) {
    return !entry.second.texture.empty() || !entry.second.emission_texture.empty();
  });
  unknown_name_.reset();
  return true;
}

std::optional<Path> ObjMaterials::find_library(std::string_view name) const {
  return source_.on_disk ? find_side_file(source_.path, name) : std::nullopt;
}

void ObjMaterials::add_library(std::string_view name) {
  if (++library_count_ > max_libraries) {
    fail("the material libraries would pass the limit of {}", with_commas(max_libraries));
  }
  const std::optional<Path> path = find_library(name);
  if (!path) {
    missing_libraries_.emplace_back(name);
  } else if (libraries_read_.insert(*path).second) {
    const std::string bytes = read_file(loaded_.files_read.emplace_back(*path), max_mtl_file_bytes);
    naming_file(*path, [&] { read_mtl(bytes, *path, materials_); });
    const std::optional<OwnLibrary> own = as_own_library(bytes);
    if (!own) loaded_.drop("the materials' names and settings");
    loaded_.dialect.linear_colors |= own && own->linear;
  }
}

const Surface& ObjMaterials::surface(std::string_view name) {
  if (const auto known = surfaces_.find(name); known != surfaces_.end()) return known->second;
  auto found = materials_.find(as_utf8(name));
  if (found == materials_.end()) found = materials_.find(as_utf8(without_comment(name)));
  if (found == materials_.end()) {
    // Blender's two ways of saying "no material".
    if (!unknown_name_ && name != "(null)" && name != "None" && !name.empty()) unknown_name_ = name;
    return plain_;
  }
  Surface surface{found->second};
  Material& material = surface.material;
  TextureUse& use = surface.use;
  if (!material.texture.empty())
    use.texture = {.image = textures_.from_file(material.library, material.texture),
                   .least_alpha = faintest_alpha};
  if (material.emission_texture.empty()) {
    use.tint.emission = to_linear(to_channels(material.emission.value_or(Rgb())));
    material.color = use.tint.applied_to(material.color);
  } else {
    use.tint = {use ? Vec3(1) : to_linear(to_channels(material.color)), Vec3(1)};
    use = textures_.with_emission(use,
                                  textures_.from_file(material.library, material.emission_texture));
  }
  return surfaces_.emplace(name, surface).first->second;
}

void ObjMaterials::note_missing() {
  for (const std::string& name : missing_libraries_) {
    loaded_.notes.push_back(
        fmt::format("the material library {} is missing, so its colors are gray", excerpt(name)));
    loaded_.drop("the missing materials");
  }
  if (!unknown_name_ || !missing_libraries_.empty()) return;
  loaded_.notes.push_back(
      fmt::format("the material {} is not defined, so it is gray", excerpt(*unknown_name_)));
  loaded_.drop("the missing materials");
}

}  // namespace ved::io
