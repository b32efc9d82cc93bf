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

std::size_t key_bytes(const Rig& rig) {
  constexpr std::size_t map_node = 48;
  std::size_t bytes = rig.motions.size() * (map_node + sizeof(Motion));
  for (const auto& [clip, motion] : rig.motions) {
    for_tracks(motion, [&](const auto& track) { bytes += std::span(track).size_bytes(); });
    for (const Key<Blend>& key : motion.shape) bytes += key.value.size() * map_node;
  }
  return bytes;
}

/// The old shape to make a new one from: itself under any number, or else the one in its place.
std::size_t source_of_shape(const Mesh& old, const SharedArray<Vec3>& shape, std::size_t number) {
  const auto is_it = [&](const SharedArray<Vec3>& other) { return other.same_as(shape); };
  if (number < old.shapes.size() && is_it(old.shapes[number])) return number;
  const auto found = std::ranges::find_if(old.shapes, is_it);
  return found == old.shapes.end() ? number : found - old.shapes.begin();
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
  const Mesh none;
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
    const Mesh& old = source.valid() ? from.objects[source].mesh : none;
    ObjectDelta delta{id,
                      object,
                      {old.dots, object.mesh.dots},
                      {old.starts, object.mesh.starts},
                      {old.corners, object.mesh.corners},
                      {old.styles, object.mesh.styles}};
    delta.without_mesh.mesh = {};
    for (const SharedArray<Vec3>& shape : object.mesh.shapes) {
      const std::size_t number = source_of_shape(old, shape, delta.shapes.size());
      delta.shapes.push_back({number, {shape_or_none(old, number), shape}});
      bytes_ += sizeof(ShapeDelta) + delta.shapes.back().offsets.bytes();
    }
    bytes_ += sizeof delta + delta.dots.bytes() + delta.starts.bytes() + delta.corners.bytes() +
              delta.styles.bytes() + key_bytes(object.rig);
    changed_.push_back(std::move(delta));
  }
  cover(ObjectId(covered), to.objects.size() - covered);
  bytes_ += stretches_.size() * sizeof(Stretch);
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
    const Mesh old = std::exchange(object, delta.without_mesh).mesh;
    object.mesh = {delta.dots.apply(old.dots), delta.starts.apply(old.starts),
                   delta.corners.apply(old.corners), delta.styles.apply(old.styles)};
    for (const ShapeDelta& shape : delta.shapes)
      object.mesh.shapes.push_back(shape.offsets.apply(shape_or_none(old, shape.from)));
  }
  scene.objects.seal();
  return scene;
}

}  // namespace ved
