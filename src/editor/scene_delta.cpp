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

/// The old shape to make a new one from: itself under any number, or else the one in its place.
/// Only the `replaced` ones can have got another number.
std::size_t source_of_shape(const Mesh& old, std::span<const std::size_t> replaced,
                            const SharedArray<Vec3>& shape, std::size_t number) {
  const auto is_it = [&](std::size_t other) { return old.shapes[other].same_as(shape); };
  // Mostly shapes keep their order, and some before them have gone.
  const auto start = std::ranges::lower_bound(replaced, number);
  const auto found = std::find_if(start, replaced.end(), is_it);
  return found == replaced.end() ? number : *found;
}

SharedArray<Vec3> shape_or_none(const Mesh& mesh, std::size_t number) {
  return number < mesh.shapes.size() ? mesh.shapes[number] : SharedArray<Vec3>();
}

}  // namespace

template <class T>
ArrayDelta<T>::ArrayDelta(const SharedArray<T>& from, const SharedArray<T>& to) : size_(to.size()) {
  runs_ = to.changes_since(from);
  if (runs_.empty()) return;
  if (items_in(runs_) > size_ / 2) {
    runs_ = {};
    items_ = to;
    items_.drop_spares();
    return;
  }
  std::vector<T> items;
  items.reserve(items_in(runs_));
  for (const Run& run : runs_)
    items.insert(items.end(), to.begin() + run.first, to.begin() + run.end);
  items_ = std::move(items);
}

template <class T>
SharedArray<T> ArrayDelta<T>::apply(SharedArray<T> from) const {
  if (runs_.empty() && !items_.empty()) return items_;
  if (runs_.empty() && from.size() == size_) return from;
  const std::span<T> result = from.edit_runs(runs_, size_);
  const T* next = items_.data();
  for (const Run& run : runs_) {
    std::copy_n(next, run.size(), &result[run.first]);
    next += run.size();
  }
  return from;
}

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
                      {old.styles, object.mesh.styles}};
    delta.without_arrays.mesh = {};
    delta.without_arrays.rig.motions.clear();
    add_animation(delta, was, object);
    bytes_ += sizeof delta + delta.dots.bytes() + delta.starts.bytes() + delta.corners.bytes() +
              delta.styles.bytes();
    changed_.push_back(std::move(delta));
  }
  cover(ObjectId(covered), to.objects.size() - covered);
  bytes_ += stretches_.size() * sizeof(Stretch);
}

void SceneDelta::add_animation(ObjectDelta& delta, const Object& old, const Object& object) {
  const Mesh& mesh = object.mesh;
  delta.shape_count = mesh.shapes.size();
  const std::vector<std::size_t> replaced = old.mesh.shapes.apart_from(mesh.shapes);
  for (const std::size_t number : mesh.shapes.apart_from(old.mesh.shapes)) {
    const std::size_t from = source_of_shape(old.mesh, replaced, mesh.shapes[number], number);
    delta.shapes.push_back({number, from, {shape_or_none(old.mesh, from), mesh.shapes[number]}});
    bytes_ += sizeof(ShapeDelta) + delta.shapes.back().offsets.bytes();
  }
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
                   delta.corners.apply(old.corners), delta.styles.apply(old.styles), old.shapes};
    object.mesh.shapes.resize(delta.shape_count);
    for (const auto& [number, source, offsets] : delta.shapes)
      object.mesh.shapes[number] = offsets.apply(shape_or_none(old, source));
    object.mesh.shapes.seal();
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
