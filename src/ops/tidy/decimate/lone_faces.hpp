#pragma once

#include "ved/ops/elements.hpp"

namespace ved::ops {

/// How many of the faces plainly lie in another plane than all their neighbors. Merging would leave
/// at least so many, and takes several times as long to find that out.
std::size_t count_lone_faces(const Mesh& mesh, const Polygons& faces, const Progress* progress);

}  // namespace ved::ops
