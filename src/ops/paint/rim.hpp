#pragma once

#include <array>
#include <map>

#include "ved/model/painted_faces.hpp"

namespace ved::ops {

/// For each dot on a painted face's outline, the dots before and after it.
using RimNeighbors = std::map<DotId, std::array<DotId, 2>>;

inline RimNeighbors neighbors_along_rim(const PieceSides& sides) {
  RimNeighbors neighbors;
  for (const RimSide& side : sides.rim) {
    neighbors[side.from][1] = side.to;
    neighbors[side.to][0] = side.from;
  }
  return neighbors;
}

}  // namespace ved::ops
