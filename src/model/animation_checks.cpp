#include "ved/model/animation_checks.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "ved/base/error.hpp"
#include "ved/base/error_context.hpp"
#include "ved/base/text.hpp"
#include "ved/model/hierarchy.hpp"
#include "ved/model/skin.hpp"

namespace ved {
namespace {

template <class Value>
void check_key_time(const Key<Value>& key, double last, const Clip& clip) {
  const bool inside = key.time >= 0 && key.time <= clip.seconds;
  if (!inside)
    throw Inconsistent("a key at {} s lies outside the clip's {} s", key.time, clip.seconds);
  if (key.time <= last)
    throw Inconsistent("the keys are out of order: {} s follows {} s", key.time, last);
}

void check_scene_keys(const Clip& clip) {
  for_tracks(clip.keys, [&](const auto& track) {
    double last = -1;
    for (const auto& key : track) check_key_time(key, std::exchange(last, key.time), clip);
  });
  for (const Key<Fade>& key : clip.keys.fade) {
    const bool fits = key.value.amount >= 0 && key.value.amount <= 1;
    if (!fits) fail("a fade's amount must be from 0 to 1, not {}", key.value.amount);
  }
}

void check_clips(const std::vector<Clip>& clips) {
  if (clips.size() > max_clips) fail("a document holds at most {}", counted(max_clips, "clip"));
  std::set<std::string_view> names;
  for (const Clip& clip : clips) {
    if (clip.name.empty()) throw Inconsistent("a clip has no name");
    if (!names.insert(clip.name).second) throw Inconsistent("two clips are called '{}'", clip.name);
    const bool fits = clip.seconds > 0 && clip.seconds <= max_clip_seconds;
    if (!fits) {
      fail("clip '{}' lasts {} seconds, but must last more than 0 and at most {}", clip.name,
           clip.seconds, max_clip_seconds);
    }
    naming_place([&] { return fmt::format("clip '{}'", clip.name); },
                 [&] { check_scene_keys(clip); });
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
        throw Inconsistent("the parent of {} is object {}, but the document has {}", child.name,
                           id.value, counted(scene.objects.size(), "object"));
      }
    }
    if (id.valid() && climbed_from[id] == first)
      throw Inconsistent("the parents form a cycle: {} is its own ancestor",
                         scene.objects[id].name);
  }
}

void check_key_value(const Key<Vec3>& key, const Mesh&) {
  if (!within_limits(key.value)) {
    fail("the key at {} s must hold finite numbers within {:g} of zero", key.time, max_coordinate);
  }
}

void check_key_value(const Key<Blend>& key, const Mesh& mesh) {
  for (const auto& [shape, weight] : key.value) {
    if (shape >= mesh.shapes().size()) {
      throw Inconsistent("the key at {} s names shape {}, but the object has {}", key.time, shape,
                         counted(mesh.shapes().size(), "shape"));
    }
    check_key_value(Key<Vec3>{key.time, Vec3(weight)}, mesh);
  }
}

void check_key_value(const Key<bool>&, const Mesh&) {}

void check_key_value(const Key<double>& key, const Mesh&) {
  const bool fits = key.value > 0 && key.value <= max_coordinate;
  if (!fits) fail("the zoom at {} s must be a finite number above 0", key.time);
}

/// It reads only the keys that `known` does not have.
void check_motion(const Motion& motion, const Motion& known, const Clip& clip, const Mesh& mesh) {
  for_tracks(motion, known, [&](const auto& track, const auto& old) {
    for (const Run& run : track.changes_since(old)) {
      double last = run.first == 0 ? -1 : track[run.first - 1].time;
      for (const auto& key : track.span({run.first, std::min(run.end + 1, track.size())})) {
        check_key_time(key, last, clip);
        check_key_value(key, mesh);
        last = key.time;
      }
    }
  });
}

void check_rig(const Object& object, const Rig& known, const std::vector<Clip>& clips) {
  if (!within_limits(object.rig.pivot.value_or(Vec3(0))) || !within_limits(object.rig.axes)) {
    fail("the pivot and axes of {} must be finite numbers within {:g} of zero", object.name,
         max_coordinate);
  }
  for (const auto& entry : object.rig.motions) {
    if (entry.first >= clips.size()) {
      throw Inconsistent("{} has keys in clip {}, but the document has {}", object.name,
                         entry.first.value, counted(clips.size(), "clip"));
    }
    const Clip& clip = clips[entry.first];
    naming_place(
        [&] { return fmt::format("{} in clip '{}'", object.name, clip.name); },
        [&] { check_motion(entry.second, known.motion_in(entry.first), clip, object.mesh); });
  }
}

Runs changed_offsets(const Mesh& mesh, const Mesh& known, std::size_t shape) {
  return mesh.shapes()[shape].changes_since(shape < known.shapes().size() ? known.shapes()[shape]
                                                                          : SharedArray<Vec3>());
}

void check_shapes(const Object& object, const Mesh& known) {
  const Mesh& mesh = object.mesh;
  for (const std::size_t i : changed_shapes(mesh, known)) {
    const SharedArray<Vec3>& shape = mesh.shapes()[i];
    if (shape.size() != mesh.dot_count()) {
      throw Inconsistent("shape {} of {} has {}, but the object has {}", i, object.name,
                         counted(shape.size(), "offset"), counted(mesh.dot_count(), "dot"));
    }
    const auto fits = [&](Run run) { return std::ranges::all_of(shape.span(run), within_limits); };
    if (!std::ranges::all_of(changed_offsets(mesh, known, i), fits)) {
      fail("shape {} of {} must hold finite numbers within {:g} of zero", i, object.name,
           max_coordinate);
    }
  }
}

void check_lens(const Object& object, std::size_t object_count) {
  if (!object.rig.lens) return;
  const Lens& lens = *object.rig.lens;
  const bool fov_fits = lens.fov >= min_fov && lens.fov <= max_fov;
  if (!fov_fits) {
    fail("the field of view of {} must be from {} to {} degrees, not {}", object.name, min_fov,
         max_fov, lens.fov);
  }
  if (!within_limits(Vec3(lens.tilt, lens.distance, 0)) || lens.distance <= 0) {
    fail("{} needs a distance above 0, and a tilt and a distance within {:g} of zero", object.name,
         max_coordinate);
  }
  if (lens.aim.valid() && lens.aim >= object_count) {
    throw Inconsistent("{} aims at object {}, but the document has {}", object.name, lens.aim.value,
                       counted(object_count, "object"));
  }
}

/// It reads only the weights that `known` does not have.
void check_skin(const Object& object, const Mesh& known, std::size_t object_count) {
  const auto check_joint = [&](ObjectId joint) {
    if (joint >= object_count) {
      throw Inconsistent("{} follows joint {}, but the document has {}", object.name, joint.value,
                         counted(object_count, "object"));
    }
  };
  for (const auto& [joint, image] : object.rig.mirror_joints) check_joint(std::max(joint, image));
  const SharedArray<SkinWeights>& skin = skin_of(object.mesh);
  if (skin.empty()) return;
  if (skin.size() != object.mesh.dot_count()) {
    throw Inconsistent("{} has weights for {}, but it has {}", object.name,
                       counted(skin.size(), "dot"), with_commas(object.mesh.dot_count()));
  }
  for (const Run& run : skin.changes_since(skin_of(known))) {
    for (const SkinWeights& weights : skin.span(run)) {
      for (const auto& [joint, weight] : weights.influences) {
        if (weight > 0) check_joint(joint);
      }
    }
  }
}

std::size_t key_count(const Object& object) {
  std::size_t keys = 0;
  for (const auto& [clip, motion] : object.rig.motions)
    for_tracks(motion, [&](const auto& track) { keys += track.size(); });
  return keys;
}

std::size_t offset_count(const Object& object) {
  return object.mesh.shapes().size() * object.mesh.dot_count();
}

void check_animation_counts(const Scene& scene) {
  std::size_t keys = 0;
  std::size_t offsets = 0;
  for (const Object& object : scene.objects) {
    offsets += offset_count(object);
    keys += key_count(object);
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

/// What bounds the values of a track around a key.
Vec3 farthest_value(const Key<Vec3>& key) {
  return key.easing == Easing::smooth ? key.value * smooth_overshoot : key.value;
}

PoseReach own_reach(const Rig& rig) {
  PoseReach reach{.moves = !rig.motions.empty()};
  for (const auto& [clip, motion] : rig.motions) {
    for (const Key<Vec3>& key : motion.move)
      reach.shift = std::max(reach.shift, glm::length(farthest_value(key)));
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

double radius_of(std::span<const Vec3> points) {
  double squared = 0;
  for (const Vec3& point : points) squared = std::max(squared, glm::dot(point, point));
  return std::sqrt(squared);
}

void check_reach(const Object& object, const PoseReach& reach) {
  std::vector<double> radii;
  radii.reserve(object.mesh.shapes().size());
  for (const SharedArray<Vec3>& shape : object.mesh.shapes()) radii.push_back(radius_of(shape));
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
    PoseReach reach = reaches[id];
    for (const ObjectId joint : joints_of(scene.objects[id].mesh))
      reach = {std::max(reach.factor, reaches[joint].factor),
               std::max(reach.shift, reaches[joint].shift), true};
    if (reach.moves && (!same || is_skinned(scene.objects[id].mesh)))
      check_reach(scene.objects[id], reach);
  }
}

std::size_t generations_in(const Scene& scene) {
  std::vector<std::size_t> depths(scene.objects.size());
  std::size_t deepest = 0;
  for (const ObjectId id : parents_first(scene)) {
    const ObjectId parent = scene.objects[id].rig.parent;
    deepest = std::max(deepest, depths[id] = parent.valid() ? depths[parent] + 1 : 1);
  }
  return deepest;
}

/// Takes in what `object` has, and `old` had not.
void widen(AnimationBounds& bounds, const Object& object, const Object& old) {
  bounds.keys += std::max(key_count(object), key_count(old)) - key_count(old);
  bounds.offsets += std::max(offset_count(object), offset_count(old)) - offset_count(old);
  const auto take = [&](double length) { bounds.length = std::max(bounds.length, length); };
  take(glm::length(object.rig.pivot.value_or(Vec3(0))));
  take(std::abs(object.mirror.value_or(Mirror()).at));
  const Mesh& mesh = object.mesh;
  for (const Run& run : mesh.dots.changes_since(old.mesh.dots))
    take(radius_of(mesh.dots.span(run)));
  for (const std::size_t shape : changed_shapes(mesh, old.mesh)) {
    for (const Run& run : changed_offsets(mesh, old.mesh, shape))
      take(radius_of(mesh.shapes()[shape].span(run)));
  }
  const auto for_new_keys = [](const auto& track, const auto& known, const auto& visit) {
    for (const Run& run : track.changes_since(known)) {
      for (const auto& key : track.span(run)) visit(key);
    }
  };
  for (const auto& [clip, motion] : object.rig.motions) {
    const Motion& known = old.rig.motion_in(clip);
    for_new_keys(motion.move, known.move,
                 [&](const Key<Vec3>& move) { take(glm::length(farthest_value(move))); });
    for_new_keys(motion.scale, known.scale, [&](const Key<Vec3>& scale) {
      const Vec3 size = glm::abs(scale.value);
      bounds.factor = std::max({bounds.factor, size.x, size.y, size.z});
    });
    for_new_keys(motion.shape, known.shape, [&](const Key<Blend>& blend) {
      double sum = 0;
      for (const auto& [shape, weight] : blend.value) sum += std::abs(weight);
      bounds.weight = std::max(bounds.weight, sum);
    });
  }
}

/// What `check_reach` would find for an object that had all of the largest values at once.
bool are_within_limits(const AnimationBounds& bounds) {
  double radius = (3 + bounds.weight) * bounds.length;
  for (std::size_t i = 0; i < bounds.generations && radius <= max_coordinate; ++i)
    radius = radius * bounds.factor + (2 + bounds.factor) * bounds.length;
  return radius <= max_coordinate && bounds.keys <= max_keys && bounds.offsets <= max_shape_offsets;
}

}  // namespace

void require_key_count(std::size_t count) {
  if (count > max_keys) fail("the keys would pass the limit of {}", with_commas(max_keys));
}

void require_offset_count(std::size_t count) {
  if (count <= max_shape_offsets) return;
  fail("shapes times dots would pass the limit of {}", with_commas(max_shape_offsets));
}

void validate_animation(const Scene& scene) {
  AnimationBounds bounds;
  validate_animation(scene, {}, bounds);
}

void validate_animation(const Scene& scene, const Scene& before, AnimationBounds& bounds) {
  const std::vector<ObjectChange> changes = changed_objects(before.objects, scene.objects);
  const Object none;
  const auto old = [&](ObjectChange change) -> const Object& {
    return change.source.valid() ? before.objects[change.source] : none;
  };
  const bool same_clips = scene.clips == before.clips;
  const bool same_parents =
      scene.objects.size() >= before.objects.size() &&
      std::ranges::all_of(changes, [&](ObjectChange change) {
        const ObjectId parent = scene.objects[change.id].rig.parent;
        return parent == old(change).rig.parent && (change.id == change.source || !parent.valid());
      });
  if (!same_clips) check_clips(scene.clips);
  if (!same_parents) check_parents(scene);
  for (const ObjectId id : IdRange<ObjectId>(same_clips ? 0 : scene.objects.size()))
    check_rig(scene.objects[id], none.rig, scene.clips);
  bool has_shapes = false;
  for (const ObjectChange change : changes) {
    const Object& object = scene.objects[change.id];
    // An old key may name a shape that is gone.
    const bool lost_shapes = object.mesh.shapes().size() < old(change).mesh.shapes().size();
    if (same_clips) check_rig(object, (lost_shapes ? none : old(change)).rig, scene.clips);
    check_shapes(object, old(change).mesh);
    check_skin(object, old(change).mesh, scene.objects.size());
    check_lens(object, scene.objects.size());
    has_shapes = has_shapes || !object.mesh.shapes().empty();
  }
  if (scene.objects.size() < before.objects.size()) {
    for (const Object& object : scene.objects) {
      check_skin(object, none.mesh, scene.objects.size());
      check_lens(object, scene.objects.size());
    }
  }
  if (scene.clips.empty()) {
    bounds = {};
    if (has_shapes) check_animation_counts(scene);
    return;
  }

  if (!bounds.are_known || !same_parents) bounds.generations = generations_in(scene);
  bounds.generations = std::max<std::size_t>(bounds.generations, 1);
  if (std::exchange(bounds.are_known, true)) {
    for (const ObjectChange change : changes) widen(bounds, scene.objects[change.id], old(change));
  } else {
    for (const Object& object : scene.objects) widen(bounds, object, none);
  }
  if (are_within_limits(bounds)) return;
  check_animation_counts(scene);
  check_reaches(scene, before, changes);
}

}  // namespace ved
