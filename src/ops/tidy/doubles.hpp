#pragma once

#include "ved/ops/elements.hpp"

namespace ved::ops {

/// The faces of a mesh that have the same dots as another, in the same or the opposite order.
class Doubles {
 public:
  explicit Doubles(const Mesh& mesh, const Progress* progress = nullptr);

  /// The other side of a two-sided face. Not valid for a one-sided one.
  PolygonId twin(PolygonId id) const { return twins_[id]; }
  bool is_two_sided(PolygonId id) const { return twins_[id].valid(); }

  /// True for the later side of a two-sided face.
  bool is_back(PolygonId id) const { return twins_[id] < id; }

  /// The polygons, and the other sides of the two-sided ones.
  Polygons with_twins(const Polygons& polygons) const;

  /// True if two faces have one style, and their other sides do too.
  bool look_alike(const Mesh& mesh, PolygonId first, PolygonId second) const;

  /// Faces that repeat an earlier one, winding and all.
  const Polygons& duplicates() const { return duplicates_; }

 private:
  Polygons twins_;
  Polygons duplicates_;
};

}  // namespace ved::ops
