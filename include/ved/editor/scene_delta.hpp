#pragma once

#include <vector>

#include "ved/model/scene.hpp"

namespace ved {

/// What turns one array into another: the runs that differ or, if most do, the other array.
template <class T>
class ArrayDelta {
 public:
  ArrayDelta() = default;
  ArrayDelta(const SharedArray<T>& from, const SharedArray<T>& to);

  SharedArray<T> apply(SharedArray<T> from) const;
  std::size_t bytes() const { return items_.size() * sizeof(T) + runs_.size() * sizeof(Run); }

 private:
  std::size_t size_ = 0;
  Runs runs_;  ///< Empty if nothing differs, or most does.
  SharedArray<T> items_;
};

/// What turns one scene into another, in memory that follows the difference.
class SceneDelta {
 public:
  SceneDelta(const Scene& from, const Scene& to);

  Scene apply(const Scene& from) const;
  std::size_t bytes() const { return bytes_; }

 private:
  struct ShapeDelta {
    std::size_t number;
    std::size_t from;  ///< Among the old shapes. Past their end for none.
    ArrayDelta<Vec3> offsets;
  };

  struct MotionDelta {
    ClipId clip;
    ArrayDelta<Key<Vec3>> move;
    ArrayDelta<Key<Vec3>> turn;
    ArrayDelta<Key<Vec3>> scale;
    ArrayDelta<Key<Blend>> shape;
  };

  struct ObjectDelta {
    ObjectId id;
    Object without_arrays;
    ArrayDelta<Vec3> dots;
    ArrayDelta<std::uint32_t> starts;
    ArrayDelta<DotId> corners;
    ArrayDelta<Style> styles;
    std::size_t shape_count = 0;
    std::vector<ShapeDelta> shapes;  ///< Those that differ.
    std::vector<MotionDelta> motions;
  };

  /// Objects that follow one another in both scenes. New ones come from nowhere.
  struct Stretch {
    ObjectId from;
    std::uint32_t count = 1;
  };

  void add_animation(ObjectDelta& delta, const Object& old, const Object& object);

  Scene without_objects_;
  std::vector<Stretch> stretches_;
  std::vector<ObjectDelta> changed_;
  std::size_t bytes_ = 0;
};

}  // namespace ved
