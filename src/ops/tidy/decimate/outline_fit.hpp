#pragma once

#include "ops/tidy/decimate/surface.hpp"

namespace ved::ops {

/// Remembers a surface's outlines, as seen from all round, to fit a coarser version to them.
class OutlineFit {
 public:
  OutlineFit(const Surface& surface, const Progress* progress);

  /// Moves only vertices that have left their dots already, and that lie on no flat side.
  void apply(Surface& surface, const Progress* progress) const;

 private:
  struct View {
    SightLines lines;
    Marks covered;
  };

  std::vector<View> views_;
};

}  // namespace ved::ops
