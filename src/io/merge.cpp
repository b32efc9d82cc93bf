#include "ved/io/merge.hpp"

#include <algorithm>

#include "io/colors.hpp"
#include "io/scene_checks.hpp"

namespace ved {
namespace {

/// An index past the palette's end would wrap to another color once the palette has grown.
void unwrap_colors(Mesh& mesh, const Palette& palette) {
  const auto wraps = [&](Style style) {
    return std::cmp_not_equal(palette.wrap(style.color), style.color);
  };
  if (std::none_of(mesh.styles.begin(), mesh.styles.end(), wraps)) return;
  for (Style& style : mesh.styles.edit()) {
    style.color = static_cast<ColorIndex>(palette.wrap(style.color));
  }
}

}  // namespace

Notes merge_into(Scene& scene, const Scene& added) {
  Scene merged = scene;
  merged.objects.insert(merged.objects.end(), added.objects.begin(), added.objects.end());
  io::require_object_count(merged.objects.size());
  require_within_limits(merged.counts());

  const std::vector<ColorIndex> used = io::colors_in_use(added);
  std::vector<Ramp> wanted(used.size());
  for (std::size_t i = 0; i < used.size(); ++i) wanted[i] = added.palette[used[i]];
  Notes notes;
  const std::vector<ColorIndex> places = io::add_to_palette(merged.palette, wanted, notes);
  std::vector<ColorIndex> place_of(added.palette.size());
  for (std::size_t i = 0; i < used.size(); ++i) place_of[used[i]] = places[i];

  for (const ObjectId id : merged.object_ids()) {
    Mesh& mesh = merged.objects[id].mesh;
    if (id >= scene.objects.size()) {
      for (Style& style : mesh.styles.edit()) {
        style.color = place_of[added.palette.wrap(style.color)];
      }
    } else if (merged.palette.size() != scene.palette.size()) {
      unwrap_colors(mesh, scene.palette);
    }
  }
  scene = std::move(merged);
  return notes;
}

}  // namespace ved
