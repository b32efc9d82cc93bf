#pragma once

#include "ops/tidy/reduce/gradient.hpp"
#include "ops/tidy/reduce/soundness.hpp"

namespace ved::ops::reduction {

/// Moves the loose vertices down the gradient of the pictures' error, a few pictures at a time,
/// while the facets stay flat and sound.
class Descent {
 public:
  Descent(Polyhedron& shape, const Tints& tints, const PolygonBudget& budget,
          std::vector<Picture> wanted);

  /// The steps shrink from `first_stride` pixels to next to nothing.
  void run(int steps, double first_stride, const Progress* progress);

  /// Makes the facets flat to the check's precision.
  void settle(const Progress* progress);

 private:
  void prepare();
  std::vector<Vec3> next_gradient();
  std::vector<Vec3> positions() const;

  /// Takes back the moves that made a facet unsound. Returns the vertices that went back.
  Ring keep_sound(const std::vector<Vec3>& old);

  Polyhedron& shape_;
  Inspector inspector_;
  std::vector<Picture> wanted_;
  std::size_t next_picture_ = 0;
  std::vector<GradientFinder> finders_;
  Bounds room_;

  std::vector<FacetId> facets_;
  std::vector<Vec3> facings_;  ///< By facet: its normal at the start, or zero if it was unsound.
  Marks pinned_;               ///< By vertex, like the next.
  std::vector<double> reaches_;
};

}  // namespace ved::ops::reduction
