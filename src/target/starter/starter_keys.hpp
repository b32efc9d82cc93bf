#pragma once

#include "target/starter/starter_model.hpp"

namespace ved {

/// The frames that are stored of one clip, counted from its start. The others are blended.
struct SparseClip {
  std::vector<std::vector<std::size_t>> bones;  ///< Empty if no bone leaves its place.
  std::vector<std::size_t> shape;               ///< Of the shaped dots, if there are any.
  std::vector<PartOrder> orders;
};

/// At a `looseness` of 1, no dot strays by more than a fraction of a pixel.
SparseClip sparse_clip(const StarterModel& model, const StarterClip& clip, double looseness);

}  // namespace ved
