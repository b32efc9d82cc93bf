#include "target/starter/starter_layout.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

#include "target/starter/starter_scene.hpp"
#include "ved/base/text.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/posing.hpp"
#include "ved/render/camera.hpp"
#include "ved/target/export.hpp"

namespace ved {
namespace {

/// So that a camera outside it still has all within the renderer's 16 bits.
constexpr double largest_scene_radius = 6000;

/// A clip that only some of the documents have leaves the others at rest.
std::vector<ClipId> clips_called(std::span<const std::string> names, const Scene& scene,
                                 std::span<const StarterInput> inputs) {
  std::vector<ClipId> clips;
  for (const std::string& name : names) {
    const auto has_it = [&](const Scene& one) {
      return std::ranges::any_of(
          one.clips, [&](const Clip& clip) { return lower_case(clip.name) == lower_case(name); });
    };
    const bool is_elsewhere =
        !has_it(scene) && std::ranges::any_of(inputs, has_it, &StarterInput::scene);
    clips.push_back(is_elsewhere ? ClipId() : find_clip(scene, name));
  }
  return clips;
}

/// Centers it on the middle of its box at rest, and returns how far its poses reach from there.
double center_source(ModelSource& source, Progress* progress) {
  Bounds box;
  Counts counts;
  for (const ObjectId id : source.objects) {
    const Mesh& mesh = std::as_const(source.scene).objects[id].mesh;
    if (mesh.polygon_count() > 0) box.add(bounds(mesh));
    counts.dots += mesh.dot_count();
    counts.polygons += mesh.polygon_count();
  }
  if (counts.polygons == 0) fail("there are no polygons to show");
  if (std::max(counts.dots, counts.polygons) > most_starter_elements)
    refuse_large_model(counts.dots, counts.polygons);
  source.center = box.center();
  const std::vector<StarterClip> clips = sampled_model(source, progress).clips;
  // The rest shape of a model that always plays shrunk must still fit the numbers.
  double reach = clips[0].radius / (clips.size() > 1 ? 4 : 1);
  for (std::size_t i = 1; i < clips.size(); ++i) reach = std::max(reach, clips[i].radius);
  return reach;
}

/// Side by side, around the origin.
std::vector<StarterPlacement> row_of_models(std::span<const double> reaches) {
  double left = 0;
  for (const double reach : reaches) left -= reach;
  std::vector<StarterPlacement> row;
  for (const double reach : reaches) {
    row.push_back({row.size(), {.at = {left + reach, 0, 0}}});
    left += 2 * reach;
  }
  return row;
}

/// From the documents' units and origin to the starter's.
void scale_layout(StarterLayout& layout, std::span<const double> reaches, bool has_camera) {
  Bounds box;
  std::vector<double> sizes(reaches.size(), 0);
  for (const auto& [model, place] : layout.placements) {
    box.add({place.at - reaches[model] * place.size, place.at + reaches[model] * place.size});
    sizes[model] = std::max(sizes[model], place.size);
  }
  double radius = 0, largest = 0;
  for (auto& [model, place] : layout.placements) {
    place.at -= box.center();
    radius = std::max(radius, glm::length(place.at) + reaches[model] * place.size);
    place.size /= sizes[model];
  }
  layout.camera.at -= box.center();
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    if (sizes[i] == 0) sizes[i] = 1;
    largest = std::max(largest, reaches[i] * sizes[i]);
  }
  double extent = std::max(radius, largest);
  if (has_camera) extent = std::max(extent, glm::length(layout.camera.at) / turntable_radii);
  double scale = extent > 0 ? largest_scene_radius / extent : 1;
  if (!layout.is_scene && largest > 0) scale = std::min(scale, starter_radius / largest);

  for (std::size_t i = 0; i < sizes.size(); ++i) layout.sources[i].scale = scale * sizes[i];
  for (StarterPlacement& placement : layout.placements) placement.place.at *= scale;
  layout.radius = radius > 0 ? std::round(radius * scale) : starter_radius;
  layout.camera.at *= scale;
  if (!has_camera) layout.camera = turntable_place(layout.radius, showcase_angles.y);
}

}  // namespace

StarterPlace turntable_place(double radius, double yaw) {
  const Mat3 axes = glm::transpose(orbit_rotation({showcase_angles.x, yaw, 0}));
  return {.at = axes[2] * (turntable_radii * radius), .rotation = axes};
}

StarterLayout starter_layout(std::span<const StarterInput> inputs, const Target& target,
                             const StarterMachine& machine, std::span<const std::string> clips,
                             Progress* progress) {
  if (machine.is_cart() && inputs.size() > 1) fail("a cartridge shows only one model");
  StarterLayout layout;
  bool has_camera = false;
  for (const StarterInput& input : inputs) {
    const bool is_first = &input == inputs.data();
    // An exported part has no instances left.
    const Scene part = is_first && !target.settings.object.empty()
                           ? exported_part(input.scene, target.settings)
                           : input.scene;
    const ModelSource whole =
        whole_model(part, input.file.stem().string(), clips_called(clips, part, inputs));
    if (is_first && !machine.is_cart() && is_laid_out(part)) {
      layout = scene_layout(part, whole);
      has_camera = take_scene_camera(part, whole.clips, layout);
      continue;
    }
    layout.sources.push_back(whole);
    if (const std::string hidden = hidden_parts(part); !hidden.empty())
      layout.notes.push_back("the starter includes " + hidden);
  }
  std::vector<double> reaches;
  reaches.reserve(layout.sources.size());
  for (ModelSource& source : layout.sources) reaches.push_back(center_source(source, progress));
  for (auto& [model, place] : layout.placements)
    place.at += place.rotation * layout.sources[model].center * place.size;
  if (!layout.is_scene) layout.placements = row_of_models(reaches);
  if (layout.placements.empty()) fail("there are no polygons to show");
  scale_layout(layout, reaches, has_camera);
  return layout;
}

}  // namespace ved
