#pragma once

#include "editor/edits/selection/part.hpp"

namespace ved::edits {

/// True if the part has a live mirror, and one of its dots lies on the plane.
bool touches_seam(const Part& part);

/// Makes a symmetric tool treat the seam of a live mirror as any other edge: it runs on both
/// halves, with the picks mirrored, and then one half is kept.
Tool across_seam(Tool tool, Progress* progress);

/// The part as both of its halves, with the picks mirrored and no live mirror.
Part with_mirror_applied(const Part& part);

}  // namespace ved::edits
