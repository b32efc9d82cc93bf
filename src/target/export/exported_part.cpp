#include "target/export/exported_part.hpp"

#include <algorithm>

#include "ved/base/text.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/instances.hpp"
#include "ved/model/posing.hpp"

namespace ved {

namespace {

std::vector<bool> named_objects(const Scene& scene, const ExportSettings& settings) {
  std::vector<bool> chosen(scene.objects.size(), settings.object.empty());
  const auto choose = [&](std::string_view name) {
    bool found = false;
    for (const ObjectId id : scene.object_ids()) {
      if (scene.objects[id].name == name) chosen[id] = found = true;
    }
    return found;
  };
  // A name may have a comma of its own.
  if (settings.object.empty() || choose(settings.object)) return chosen;
  for (const std::string_view name : split(settings.object, ',')) {
    if (choose(trim(name))) continue;
    std::vector<std::string_view> names;
    for (const Object& object : scene.objects) {
      if (names.size() < 10) names.emplace_back(object.name);
    }
    fail("there is no object called '{}'; try {}", trim(name), list_of(names));
  }
  return chosen;
}

}  // namespace

std::vector<bool> exported_objects(const Scene& scene, const ExportSettings& settings) {
  std::vector<bool> chosen = named_objects(scene, settings);
  if (settings.object.empty()) return chosen;
  const std::vector<ObjectId> groups = ids_where<ObjectId>(
      chosen.size(), [&](ObjectId id) { return chosen[id] && is_group(scene.objects[id]); });
  for (const ObjectId id : with_descendants(scene, groups)) chosen[id] = true;
  return chosen;
}

Scene exported_part(const Scene& scene, const ExportSettings& settings) {
  Scene part = without_instances(scene);
  const std::vector<bool> chosen = exported_objects(part, settings);
  for (const ObjectId id : part.object_ids()) {
    if (chosen[id]) continue;
    part.objects[id].mesh = {};
    for (auto& [clip, motion] : part.objects[id].rig.motions) {
      for (Key<Blend>& key : motion.shape.edit()) key.value.clear();
    }
  }
  return part;
}

std::vector<Moment> exported_moments(const Scene& scene, const ExportSettings& settings) {
  constexpr double usual_frames_per_second = 12;
  constexpr std::size_t max_elements = 10'000'000;
  if (settings.clip.empty()) return {Moment()};
  const ClipId id = find_clip(scene, settings.clip);
  const Clip& clip = scene.clips[id];
  const int count = settings.frames.value_or(static_cast<int>(std::clamp<double>(
      std::round(clip.seconds * usual_frames_per_second), 2, max_export_frames)));
  const Counts counts = baked_counts(scene);
  if (count * (counts.dots + counts.corners + scene.objects.size()) > max_elements) {
    fail(
        "{} of this model are over the limit of {} dots and corners in all; use fewer, or "
        "'decimate'",
        counted(count, "frame"), with_commas(max_elements));
  }
  std::vector<Moment> moments;
  moments.reserve(count);
  for (int i = 0; i < count; ++i) moments.push_back({id, frame_time(clip, i, count)});
  return moments;
}

std::vector<Poses> poses_by_object(const Scene& scene, std::span<const Moment> moments) {
  const Scene plain = baked_scene(scene);
  std::vector<Poses> poses(plain.objects.size());
  for (const Moment& moment : moments) {
    const Scene posed = moment.at_rest() ? plain : posed_scene(plain, moment);
    for (const ObjectId id : plain.object_ids()) {
      if (!moment.at_rest()) validate(posed.objects[id].mesh);
      poses[id].push_back(posed.objects[id].mesh.dots);
    }
  }
  return poses;
}

Poses merged_poses(std::span<const Poses> objects) {
  if (objects.size() == 1) return objects[0];
  Poses merged(objects.empty() ? 1 : objects[0].size());
  for (const Poses& poses : objects) {
    for (std::size_t frame = 0; frame < merged.size(); ++frame) {
      std::vector<Vec3>& dots = merged[frame].edit();
      dots.insert(dots.end(), poses[frame].begin(), poses[frame].end());
    }
  }
  return merged;
}

}  // namespace ved
