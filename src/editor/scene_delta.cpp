#include "ved/editor/scene_delta.hpp"

#include <algorithm>

namespace ved {
namespace {

bool shares_everything(const Object& a, const Object& b) {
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
  if (from.same_as(to)) return;
  for (std::size_t page = 0; page < to.page_count(); ++page) {
    if (!to.same_page(from, page)) starts_.push_back(page * page_size);
    if (starts_.size() * page_size > size_ / 2) {
      starts_ = {};
      items_ = to;
      return;
    }
  }
  std::vector<T>& items = items_.edit();
  items.reserve(starts_.size() * page_size);
  for (const std::size_t start : starts_) {
    const std::span<const T> page = to.page(start / page_size);
    items.insert(items.end(), page.begin(), page.end());
  }
}

template <class T>
SharedArray<T> ArrayDelta<T>::apply(SharedArray<T> from) const {
  if (starts_.empty() && !items_.empty()) return items_;
  if (from.size() != size_) from.edit().resize(size_);
  if (starts_.empty()) return from;
  const std::span<T> result = from.edit_only(starts_);
  for (std::size_t i = 0; i < starts_.size(); ++i)
    std::ranges::copy(items_.page(i), &result[starts_[i]]);
  return from;
}

SceneDelta::SceneDelta(const Scene& from, const Scene& to)
    : without_objects_(to), bytes_(sizeof(SceneDelta) + to.clips.size() * sizeof(Clip)) {
  without_objects_.objects = std::vector<Object>();
  if (!to.palette.ramps.same_as(from.palette.ramps)) bytes_ += to.palette.size() * sizeof(Ramp);
  const Mesh none;
  const std::vector<ObjectId> sources = predecessors(from, to);
  for (const ObjectId id : to.object_ids()) {
    const Object& object = to.objects[id];
    const ObjectId source = sources[id];
    if (id > 0 && sources[id - 1].valid() && source == sources[id - 1] + 1) {
      ++runs_.back().count;
    } else {
      bytes_ += sizeof(Run);
      runs_.push_back({source});
    }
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
}

Scene SceneDelta::apply(const Scene& from) const {
  Scene scene = without_objects_;
  for (const auto [first, count] : runs_) {
    for (std::size_t i = 0; i < count; ++i)
      scene.objects.push_back(first.valid() ? from.objects[first + i] : Object());
  }
  for (const ObjectDelta& delta : changed_) {
    Object& object = scene.objects[delta.id];
    const Mesh old = std::exchange(object, delta.without_mesh).mesh;
    object.mesh = {delta.dots.apply(old.dots), delta.starts.apply(old.starts),
                   delta.corners.apply(old.corners), delta.styles.apply(old.styles)};
    for (const ShapeDelta& shape : delta.shapes)
      object.mesh.shapes.push_back(shape.offsets.apply(shape_or_none(old, shape.from)));
  }
  return scene;
}

}  // namespace ved
