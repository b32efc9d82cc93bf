#include "ved/model/animation_checks.hpp"

#include <algorithm>
#include <set>

#include "ved/model/error.hpp"
#include "ved/model/error_context.hpp"
#include "ved/model/hierarchy.hpp"
#include "ved/model/text.hpp"

namespace ved {
namespace {

void check_clips(const std::vector<Clip>& clips) {
  if (clips.size() > max_clips) fail("a document holds at most {}", counted(max_clips, "clip"));
  std::set<std::string_view> names;
  for (const Clip& clip : clips) {
    if (clip.name.empty()) fail("a clip has no name");
    if (!names.insert(clip.name).second) fail("two clips are called '{}'", clip.name);
    const bool fits = clip.seconds > 0 && clip.seconds <= max_clip_seconds;
    if (!fits) {
      fail("clip '{}' lasts {} seconds, but must last more than 0 and at most {}", clip.name,
           clip.seconds, max_clip_seconds);
    }
  }
}

/// Climbs from each object until it meets one that an earlier climb passed, or this one did.
void check_parents(const Scene& scene) {
  std::vector<ObjectId> climbed_from(scene.objects.size());
  for (const ObjectId first : scene.object_ids()) {
    ObjectId id = first;
    while (id.valid() && !climbed_from[id].valid()) {
      climbed_from[id] = first;
      const Object& child = scene.objects[id];
      id = child.rig.parent;
      if (id.valid() && id >= scene.objects.size()) {
        fail("the parent of {} is object {}, but the document has {}", child.name, id.value,
             counted(scene.objects.size(), "object"));
      }
    }
    if (id.valid() && climbed_from[id] == first)
      fail("the parents form a cycle: {} is its own ancestor", scene.objects[id].name);
  }
}

void check_key_value(const Key<Vec3>& key, const Mesh&) {
  if (!within_limits(key.value)) {
    fail("the key at {} s must hold finite numbers within {:g} of zero", key.time, max_coordinate);
  }
}

void check_key_value(const Key<Blend>& key, const Mesh& mesh) {
  for (const auto& [shape, weight] : key.value) {
    if (shape >= mesh.shapes.size()) {
      fail("the key at {} s names shape {}, but the object has {}", key.time, shape,
           counted(mesh.shapes.size(), "shape"));
    }
    check_key_value(Key<Vec3>{key.time, Vec3(weight)}, mesh);
  }
}

void check_motion(const Motion& motion, const Clip& clip, const Mesh& mesh) {
  for_tracks(motion, [&](const auto& track) {
    double last = -1;
    for (const auto& key : track) {
      const bool inside = key.time >= 0 && key.time <= clip.seconds;
      if (!inside) fail("a key at {} s lies outside the clip's {} s", key.time, clip.seconds);
      if (key.time <= last) fail("the keys are out of order: {} s follows {} s", key.time, last);
      check_key_value(key, mesh);
      last = key.time;
    }
  });
}

void check_rig(const Object& object, const std::vector<Clip>& clips) {
  if (!within_limits(object.rig.pivot.value_or(Vec3(0))) || !within_limits(object.rig.axes)) {
    fail("the pivot and axes of {} must be finite numbers within {:g} of zero", object.name,
         max_coordinate);
  }
  for (const auto& entry : object.rig.motions) {
    if (entry.first >= clips.size()) {
      fail("{} has keys in clip {}, but the document has {}", object.name, entry.first.value,
           counted(clips.size(), "clip"));
    }
    const Clip& clip = clips[entry.first];
    naming_place([&] { return fmt::format("{} in clip '{}'", object.name, clip.name); },
                 [&] { check_motion(entry.second, clip, object.mesh); });
  }
}

void check_shapes(const Object& object, const Mesh& known) {
  const Mesh& mesh = object.mesh;
  for (std::size_t i = 0; i < mesh.shapes.size(); ++i) {
    const SharedArray<Vec3>& shape = mesh.shapes[i];
    if (shape.size() != mesh.dot_count()) {
      fail("shape {} of {} has {}, but the object has {}", i, object.name,
           counted(shape.size(), "offset"), counted(mesh.dot_count(), "dot"));
    }
    const Runs changes =
        shape.changes_since(i < known.shapes.size() ? known.shapes[i] : SharedArray<Vec3>());
    const auto fits = [&](Run run) { return std::ranges::all_of(shape.span(run), within_limits); };
    if (!std::ranges::all_of(changes, fits)) {
      fail("shape {} of {} must hold finite numbers within {:g} of zero", i, object.name,
           max_coordinate);
    }
  }
}

void check_animation_counts(const Scene& scene) {
  std::size_t keys = 0;
  std::size_t offsets = 0;
  for (const Object& object : scene.objects) {
    offsets += object.mesh.shapes.size() * object.mesh.dot_count();
    for (const auto& [clip, motion] : object.rig.motions)
      for_tracks(motion, [&](const auto& track) { keys += track.size(); });
  }
  if (keys > max_keys) fail("a document holds at most {}", counted(max_keys, "key"));
  if (offsets > max_shape_offsets) {
    fail("a document holds at most {} (shapes times dots)",
         counted(max_shape_offsets, "shape offset"));
  }
}

/// No pose takes a point that is `radius` from the origin farther than radius * `factor` + `shift`.
struct PoseReach {
  double factor = 1;
  double shift = 0;
  bool moves = false;

  bool operator==(const PoseReach&) const = default;
};

PoseReach own_reach(const Rig& rig) {
  PoseReach reach{.moves = !rig.motions.empty()};
  for (const auto& [clip, motion] : rig.motions) {
    for (const Key<Vec3>& key : motion.move)
      reach.shift = std::max(reach.shift, glm::length(key.value));
    for (const Key<Vec3>& key : motion.scale) {
      const Vec3 size = glm::abs(key.value);
      reach.factor = std::max({reach.factor, size.x, size.y, size.z});
    }
  }
  if (reach.moves) reach.shift += (1 + reach.factor) * glm::length(rig.pivot.value_or(Vec3(0)));
  return reach;
}

std::vector<PoseReach> pose_reaches(const Scene& scene) {
  std::vector<PoseReach> reaches(scene.objects.size());
  for (const ObjectId id : parents_first(scene)) {
    const Rig& rig = scene.objects[id].rig;
    const PoseReach own = own_reach(rig);
    const PoseReach above = rig.parent.valid() ? reaches[rig.parent] : PoseReach();
    reaches[id] = {above.factor * own.factor, above.factor * own.shift + above.shift,
                   above.moves || own.moves};
  }
  return reaches;
}

double radius_of(const SharedArray<Vec3>& points) {
  double squared = 0;
  for (const Vec3& point : points) squared = std::max(squared, glm::dot(point, point));
  return std::sqrt(squared);
}

void check_reach(const Object& object, const PoseReach& reach) {
  std::vector<double> radii;
  radii.reserve(object.mesh.shapes.size());
  for (const SharedArray<Vec3>& shape : object.mesh.shapes) radii.push_back(radius_of(shape));
  double shaped = 0;
  for (const auto& [clip, motion] : object.rig.motions) {
    for (const Key<Blend>& key : motion.shape) {
      double sum = 0;
      for (const auto& [shape, weight] : key.value) sum += std::abs(weight) * radii[shape];
      shaped = std::max(shaped, sum);
    }
  }
  const double image = object.mirror ? 2 * std::abs(object.mirror->at) : 0;
  const double radius = radius_of(object.mesh.dots) + image + shaped;
  const bool fits = std::max(radius, 1.0) * reach.factor + reach.shift <= max_coordinate;
  if (!fits)
    fail("its keys could carry {} farther than {:g} from zero", object.name, max_coordinate);
}

void check_reaches(const Scene& scene, const Scene& before,
                   const std::vector<ObjectChange>& changes) {
  const std::vector<PoseReach> reaches = pose_reaches(scene);
  const std::vector<PoseReach> known = pose_reaches(before);
  auto change = changes.begin();
  for (const ObjectId id : scene.object_ids()) {
    const ObjectId old = change != changes.end() && change->id == id ? change++->source : id;
    const bool same =
        old.valid() && reaches[id] == known[old] && scene.objects[id] == before.objects[old];
    if (reaches[id].moves && !same) check_reach(scene.objects[id], reaches[id]);
  }
}

bool is_rigged(const Object& object) {
  return object.rig.parent.valid() || !object.rig.motions.empty() || !object.mesh.shapes.empty();
}

}  // namespace

void validate_animation(const Scene& scene) { validate_animation(scene, {}); }

void validate_animation(const Scene& scene, const Scene& before) {
  const std::vector<ObjectChange> changes = changed_objects(before.objects, scene.objects);
  const bool same_clips = scene.clips == before.clips;
  // Only these changes can make a fault of an object that has not changed itself.
  const bool reaches_others = !same_clips || scene.objects.size() < before.objects.size() ||
                              std::ranges::any_of(changes, [&](ObjectChange change) {
                                return is_rigged(scene.objects[change.id]);
                              });
  if (!same_clips) check_clips(scene.clips);
  if (reaches_others) {
    check_parents(scene);
    check_animation_counts(scene);
  }
  for (const ObjectId id : IdRange<ObjectId>(same_clips ? 0 : scene.objects.size()))
    check_rig(scene.objects[id], scene.clips);
  const Mesh none;
  for (const auto [id, source] : changes) {
    if (same_clips) check_rig(scene.objects[id], scene.clips);
    check_shapes(scene.objects[id], source.valid() ? before.objects[source].mesh : none);
  }
  if (reaches_others && !scene.clips.empty()) check_reaches(scene, before, changes);
}

}  // namespace ved
