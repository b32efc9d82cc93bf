#include "ved/io/merge.hpp"

#include <algorithm>
#include <utility>

#include "io/color/colors.hpp"
#include "io/scene_checks.hpp"
#include "ved/model/animation_checks.hpp"
#include "ved/model/instances.hpp"
#include "ved/model/shades.hpp"
#include "ved/model/skin.hpp"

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

/// A clip that is shorter than its namesake keeps its pace, and then holds its last pose.
void lengthen(Motion& motion, const Clip& clip, double seconds) {
  if (!clip.loops || seconds <= clip.seconds) return;
  motion = with_end_keys(std::move(motion), clip);
  for_tracks(motion, [](auto& track) {
    if (track.size() > 1) track.edit().back().easing = Easing::step;
  });
}

/// `merged` has the objects of `scene` and then those of `added`, and the clips of `scene`.
void merge_rigs(Scene& merged, const Scene& scene, const Scene& added, UnlikeClips unlike,
                Notes& notes) {
  std::vector<ClipId> places;
  for (Clip clip : added.clips) {
    if (!std::exchange(clip.keys, {}).empty()) {
      notes.push_back(fmt::format(
          "the keys for colors, light and fading in the added clip '{}' were left out", clip.name));
    }
    const auto namesake = std::ranges::find(merged.clips, clip.name, &Clip::name);
    ClipId place(namesake - merged.clips.begin());
    if (namesake == merged.clips.end()) {
      merged.clips.push_back(clip);
    } else if ((namesake->seconds != clip.seconds || namesake->loops != clip.loops) &&
               unlike == UnlikeClips::stay_apart) {
      std::vector<Clip> taken = merged.clips;
      taken.insert(taken.end(), added.clips.begin(), added.clips.end());
      clip.name = unused_clip_name(taken, clip.name);
      notes.push_back(
          fmt::format("the document's clip '{}' has another length or loop setting, so the "
                      "imported clip was renamed '{}'",
                      namesake->name, clip.name));
      place = ClipId(merged.clips.size());
      merged.clips.push_back(clip);
    } else if (namesake->seconds != clip.seconds) {
      namesake->seconds = std::max(namesake->seconds, clip.seconds);
      notes.push_back(fmt::format(
          "two clips called '{}' differ in length, so the shorter one holds its last pose",
          clip.name));
    }
    places.push_back(place);
  }
  for (const ObjectId id : merged.object_ids()) {
    Rig& rig = merged.objects[id].rig;
    const bool is_added = id >= scene.objects.size();
    if (is_added) {
      renumber_references(merged.objects[id],
                          [&](ObjectId other) { return ObjectId(other + scene.objects.size()); });
    }
    for (auto& [clip, motion] : std::exchange(rig.motions, {})) {
      const ClipId place = is_added ? places[clip] : clip;
      lengthen(motion, (is_added ? added : scene).clips[clip], merged.clips[place].seconds);
      rig.motions[place] = std::move(motion);
    }
  }
  validate_animation(merged);
  validate_instances(merged);
}

}  // namespace

Notes merge_into(Scene& scene, const Scene& added, UnlikeClips unlike) {
  Scene merged = scene;
  for (const Object& object : added.objects) merged.objects.push_back(object);
  io::require_object_count(merged.objects.size());
  require_within_limits(merged.counts());

  const std::vector<ColorIndex> used = io::colors_in_use(added);
  std::vector<Ramp> wanted(used.size());
  for (std::size_t i = 0; i < used.size(); ++i) wanted[i] = added.palette[used[i]];
  if (shades_of(scene.palette) == Shades::tinted) {
    for (Ramp& ramp : wanted) ramp = with_shades(ramp, Shades::tinted);
  }
  Notes notes;
  merge_rigs(merged, scene, added, unlike, notes);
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
