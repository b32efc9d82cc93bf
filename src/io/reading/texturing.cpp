#include "io/reading/texturing.hpp"

#include "io/color/colors.hpp"
#include "io/scene_checks.hpp"
#include "ved/base/text.hpp"

namespace ved::io {
namespace {

std::string note_on_textures(TextureReading reading, std::size_t before, std::size_t after) {
  if (reading == TextureReading::mean) return "each textured face now has its mean color";
  if (after == before) return "the textures were turned into flat colors, one for each face";
  return fmt::format("the textures were traced into faces of flat color, so {} became {}",
                     counted(before, "polygon"), with_commas(after));
}

}  // namespace

Vec3 Tint::applied_to(const Vec3& light) const {
  const double strength = std::max({emission.x, emission.y, emission.z});
  if (!(strength > 0)) return light * factor;
  const Vec3 glow = emission / std::max(1.0, strength);
  return glm::max(glow, glm::mix(light * factor, glow, std::min(1.0, strength)));
}

Rgb Tint::applied_to(Rgb color) const {
  return *this == Tint() ? color : to_rgb(from_linear(applied_to(to_linear(to_channels(color)))));
}

void Texturing::add(std::size_t polygon, const TextureUse& use, std::span<const Vec2> places) {
  const auto& [image, wrapping, least_alpha, is_pixelated] = use.texture;
  const auto [entry, is_new] =
      ids_.try_emplace({image, wrapping, least_alpha, is_pixelated}, textures_.size());
  if (is_new) textures_.push_back(use.texture);
  if (tints_.empty() || tints_.back() != use.tint) tints_.push_back(use.tint);
  faces_.resize(std::max(faces_.size(), polygon + 1));
  faces_[polygon] = {entry->second, static_cast<std::uint32_t>(tints_.size() - 1),
                     static_cast<std::uint32_t>(places_.size())};
  places_.insert(places_.end(), places.begin(), places.end());
}

ops::TexturedMesh Texturing::textured(const Mesh& mesh, const ops::Polygons& sources) const {
  ops::TexturedMesh part{mesh};
  for (const PolygonId id : mesh.polygon_ids()) {
    if (!covers(sources[id])) continue;
    part.textures.resize(mesh.polygon_count());
    part.places.resize(mesh.corners.size());
    const Face& face = faces_[sources[id]];
    part.textures[id] = face.texture;
    std::ranges::copy(std::span(places_).subspan(face.first_place, mesh.polygon(id).size()),
                      &part.places[mesh.starts[id]]);
  }
  return part;
}

void Texturing::apply(Loaded& loaded, const Source& source, PolygonSources& sources) const {
  if (faces_.empty()) return;
  Scene& scene = loaded.scene;
  const std::size_t before = scene.counts().polygons;
  std::vector<ops::TexturedMesh> model;
  model.reserve(sources.size());
  for (std::size_t i = 0; i < sources.size(); ++i)
    model.push_back(textured(scene.objects[i].mesh, sources[i]));
  const auto read =
      source.textures == TextureReading::trace ? ops::trace_textures : ops::average_textures;
  std::vector<ops::TracedMesh> traced = read(model, textures_, source.progress);
  if (std::ranges::all_of(traced, [](const auto& part) { return part.sources.empty(); })) {
    // Nobody means a model to be invisible, so its alpha must stand for something else.
    std::vector<ops::Texture> opaque = textures_;
    for (ops::Texture& texture : opaque) texture.least_alpha = 0;
    traced = read(model, opaque, source.progress);
  }

  std::vector<Rgb> colors;
  for (std::size_t i = 0; i < traced.size(); ++i) {
    for (PolygonId& origin : traced[i].sources) origin = sources[i][origin];
    sources[i] = std::move(traced[i].sources);
    for (const PolygonId id : traced[i].mesh.polygon_ids()) {
      if (const std::optional<Rgb>& color = traced[i].colors[id])
        colors.push_back(tints_[faces_[sources[i][id]].tint].applied_to(*color));
    }
  }
  std::vector<Style> painted(colors.size());
  paint(painted, colors, scene.palette, loaded.notes);
  auto next = painted.begin();
  for (std::size_t i = 0; i < traced.size(); ++i) {
    const std::span<Style> styles = traced[i].mesh.styles.edit();
    for (std::size_t id = 0; id < styles.size(); ++id) {
      if (traced[i].colors[id]) styles[id].color = next++->color;
    }
    scene.objects[i].mesh = std::move(traced[i].mesh);
  }
  require_within_limits(scene.counts());
  std::size_t offsets = 0;
  for (const Object& object : std::as_const(scene.objects))
    require_offset_count(offsets += object.mesh.shapes().size() * object.mesh.dot_count());
  loaded.notes.push_back(note_on_textures(source.textures, before, scene.counts().polygons));
}

void Texturing::apply(Loaded& loaded, const Source& source) const {
  if (faces_.empty()) return;
  PolygonSources sources{ops::all_polygons(loaded.scene.objects[0].mesh)};
  apply(loaded, source, sources);
}

}  // namespace ved::io
