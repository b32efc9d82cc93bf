#include "ved/editor/scene_delta.hpp"

#include <algorithm>

namespace ved {
namespace {

bool shares_everything(const Object& a, const Object& b) {
  if (&a == &b) return true;
  return a.mesh.dots.same_as(b.mesh.dots) && a.mesh.starts.same_as(b.mesh.starts) &&
         a.mesh.corners.same_as(b.mesh.corners) && a.mesh.styles.same_as(b.mesh.styles) &&
         a.key == b.key && a == b;
}

}  // namespace

SceneDelta::SceneDelta(const Scene& from, const Scene& to)
    : without_objects_(to), bytes_(sizeof(SceneDelta) + to.clips.size() * sizeof(Clip)) {
  without_objects_.objects = {};
  if (!to.palette.ramps.same_as(from.palette.ramps)) bytes_ += to.palette.size() * sizeof(Ramp);
  const Object none;
  std::size_t covered = 0;
  const auto cover = [&](ObjectId source, std::size_t count) {
    covered += count;
    Stretch* last = stretches_.empty() ? nullptr : &stretches_.back();
    if (last != nullptr && last->from.valid() && source == last->from + last->count) {
      last->count += count;
    } else if (count > 0) {
      stretches_.push_back({source, static_cast<std::uint32_t>(count)});
    }
  };
  for (const auto [id, source] : changed_objects(from.objects, to.objects)) {
    const Object& object = to.objects[id];
    cover(ObjectId(covered), id - covered);
    cover(source, 1);
    if (source.valid() && shares_everything(from.objects[source], object)) continue;
    const Object& was = source.valid() ? from.objects[source] : none;
    const Mesh& old = was.mesh;
    ObjectDelta delta{id,
                      object,
                      {old.dots, object.mesh.dots},
                      {old.starts, object.mesh.starts},
                      {old.corners, object.mesh.corners},
                      {old.styles, object.mesh.styles},
                      {old.layers, object.mesh.layers}};
    delta.without_arrays.mesh = {};
    delta.without_arrays.rig.motions.clear();
    add_motions(delta, was, object);
    bytes_ += sizeof delta + delta.dots.bytes() + delta.starts.bytes() + delta.corners.bytes() +
              delta.styles.bytes() + delta.layers.bytes();
    changed_.push_back(std::move(delta));
  }
  cover(ObjectId(covered), to.objects.size() - covered);
  bytes_ += stretches_.size() * sizeof(Stretch);
}

void SceneDelta::add_motions(ObjectDelta& delta, const Object& old, const Object& object) {
  for (const auto& [clip, motion] : object.rig.motions) {
    const auto note = [&](auto& change, const auto& from, const auto& to) {
      change = {from, to};
      bytes_ += sizeof change + change.bytes();
    };
    visit_tracks(note, delta.motions.emplace_back(MotionDelta{clip}), old.rig.motion_in(clip),
                 motion);
  }
}

Scene SceneDelta::apply(const Scene& from) const {
  Scene scene = without_objects_;
  for (const auto [first, count] : stretches_) {
    if (scene.objects.empty() && first == ObjectId(0)) {
      scene.objects = from.objects;
      scene.objects.resize(count);
    } else if (!first.valid()) {
      scene.objects.push_back({});
    } else {
      for (std::size_t i = 0; i < count; ++i) scene.objects.push_back_from(from.objects, first + i);
    }
  }
  for (const ObjectDelta& delta : changed_) {
    Object& object = scene.objects[delta.id];
    const Object was = std::exchange(object, delta.without_arrays);
    const Mesh& old = was.mesh;
    object.mesh = {delta.dots.apply(old.dots), delta.starts.apply(old.starts),
                   delta.corners.apply(old.corners), delta.styles.apply(old.styles),
                   delta.layers.apply(old.layers)};
    for (const MotionDelta& changes : delta.motions) {
      visit_tracks([](const auto& change, const auto& old_track,
                      auto& track) { track = change.apply(old_track); },
                   changes, was.rig.motion_in(changes.clip), object.rig.motions[changes.clip]);
    }
  }
  scene.objects.seal();
  return scene;
}

}  // namespace ved
