#include "ved/editor/scene_delta.hpp"

#include <algorithm>
#include <cstring>

namespace ved {
namespace {

constexpr std::size_t block_size = 512;

bool shares_everything(const Object& a, const Object& b) {
  return a.mesh.dots.same_as(b.mesh.dots) && a.mesh.starts.same_as(b.mesh.starts) &&
         a.mesh.corners.same_as(b.mesh.corners) && a.mesh.styles.same_as(b.mesh.styles) && a == b;
}

}  // namespace

template <class T>
ArrayDelta<T>::ArrayDelta(const SharedArray<T>& from, const SharedArray<T>& to) : size_(to.size()) {
  if (from.same_as(to)) return;
  for (std::size_t first = 0; first < size_; first += block_size) {
    const std::size_t count = std::min(block_size, size_ - first);
    if (first + count > from.size() ||
        std::memcmp(&from[first], &to[first], count * sizeof(T)) != 0) {
      blocks_.push_back(first / block_size);
    }
    if (blocks_.size() * block_size > size_ / 2) {
      blocks_ = {};
      items_ = to;
      return;
    }
  }
  std::vector<T>& items = items_.edit();
  items.reserve(blocks_.size() * block_size);
  for (const std::size_t block : blocks_) {
    items.insert(items.end(), to.begin() + block * block_size,
                 to.begin() + std::min((block + 1) * block_size, size_));
  }
}

template <class T>
SharedArray<T> ArrayDelta<T>::apply(const SharedArray<T>& from) const {
  if (blocks_.empty() && !items_.empty()) return items_;
  if (blocks_.empty() && from.size() == size_) return from;
  std::vector<T> result(from.begin(), from.begin() + std::min(from.size(), size_));
  result.resize(size_);
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    const std::size_t first = blocks_[i] * block_size;
    std::copy_n(&items_[i * block_size], std::min(block_size, size_ - first), &result[first]);
  }
  return result;
}

SceneDelta::SceneDelta(const Scene& from, const Scene& to)
    : without_objects_(to), object_count_(to.objects.size()), bytes_(sizeof(SceneDelta)) {
  without_objects_.objects = std::vector<Object>();
  if (!to.palette.ramps.same_as(from.palette.ramps)) bytes_ += to.palette.size() * sizeof(Ramp);
  const Mesh none;
  for (const ObjectId id : to.object_ids()) {
    const Object& object = to.objects[id];
    const bool existed = id < from.objects.size();
    if (existed && shares_everything(from.objects[id], object)) continue;
    const Mesh& old = existed ? from.objects[id].mesh : none;
    ObjectDelta delta{id,
                      object,
                      {old.dots, object.mesh.dots},
                      {old.starts, object.mesh.starts},
                      {old.corners, object.mesh.corners},
                      {old.styles, object.mesh.styles}};
    delta.without_mesh.mesh = none;
    bytes_ += sizeof delta + delta.dots.bytes() + delta.starts.bytes() + delta.corners.bytes() +
              delta.styles.bytes();
    changed_.push_back(std::move(delta));
  }
}

Scene SceneDelta::apply(const Scene& from) const {
  Scene scene = without_objects_;
  scene.objects = from.objects;
  scene.objects.resize(object_count_);
  for (const ObjectDelta& delta : changed_) {
    Object& object = scene.objects[delta.id];
    const Mesh old = std::exchange(object, delta.without_mesh).mesh;
    object.mesh = {delta.dots.apply(old.dots), delta.starts.apply(old.starts),
                   delta.corners.apply(old.corners), delta.styles.apply(old.styles)};
  }
  return scene;
}

}  // namespace ved
