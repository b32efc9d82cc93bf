#pragma once

#include <vector>

#include "ved/model/scene.hpp"

namespace ved {

/// What turns one array into another: the pages that differ or, if most do, the other array.
template <class T>
class ArrayDelta {
 public:
  ArrayDelta(const SharedArray<T>& from, const SharedArray<T>& to);

  SharedArray<T> apply(SharedArray<T> from) const;
  std::size_t bytes() const { return items_.size() * sizeof(T); }

 private:
  static constexpr std::size_t page_size = SharedArray<T>::page_size;

  std::size_t size_;
  std::vector<std::uint32_t> starts_;  ///< Of those pages. Empty if none differs, or most do.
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
    std::size_t from;  ///< Among the old shapes. Past their end for none.
    ArrayDelta<Vec3> offsets;
  };

  struct ObjectDelta {
    ObjectId id;
    Object without_mesh;
    ArrayDelta<Vec3> dots;
    ArrayDelta<std::uint32_t> starts;
    ArrayDelta<DotId> corners;
    ArrayDelta<Style> styles;
    std::vector<ShapeDelta> shapes;
  };

  /// Objects that follow one another in both scenes. New ones come from nowhere.
  struct Run {
    ObjectId from;
    std::uint32_t count = 1;
  };

  Scene without_objects_;
  std::vector<Run> runs_;
  std::vector<ObjectDelta> changed_;
  std::size_t bytes_ = 0;
};

}  // namespace ved
