#pragma once

#include <vector>

#include "ved/base/array_delta.hpp"
#include "ved/model/scene.hpp"

namespace ved {

/// What turns one scene into another, in memory that follows the difference.
class SceneDelta {
 public:
  SceneDelta(const Scene& from, const Scene& to);

  Scene apply(const Scene& from) const;
  std::size_t bytes() const { return bytes_; }

 private:
  struct MotionDelta {
    ClipId clip;
    ArrayDelta<Key<Vec3>> move;
    ArrayDelta<Key<Vec3>> turn;
    ArrayDelta<Key<Vec3>> scale;
    ArrayDelta<Key<Blend>> shape;
    ArrayDelta<Key<bool>> visible;
    ArrayDelta<Key<double>> zoom;
    ArrayDelta<Key<bool>> cut;
  };

  struct ObjectDelta {
    ObjectId id;
    Object without_arrays;
    ArrayDelta<Vec3> dots;
    ArrayDelta<std::uint32_t> starts;
    ArrayDelta<DotId> corners;
    ArrayDelta<Style> styles;
    DotLayers::Delta layers;
    std::vector<MotionDelta> motions;
  };

  /// Objects that follow one another in both scenes. New ones come from nowhere.
  struct Stretch {
    ObjectId from;
    std::uint32_t count = 1;
  };

  void add_motions(ObjectDelta& delta, const Object& old, const Object& object);

  Scene without_objects_;
  std::vector<Stretch> stretches_;
  std::vector<ObjectDelta> changed_;
  std::size_t bytes_ = 0;
};

}  // namespace ved
