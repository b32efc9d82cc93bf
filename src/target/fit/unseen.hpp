#pragma once

#include <vector>

#include "ved/model/scene.hpp"
#include "ved/ops/elements.hpp"

namespace ved::fit {

/// For each object, the faces that an engine which culls back faces shows from nowhere outside the
/// model, at rest or in any clip. Where there are too many poses to look at, there are none.
std::vector<ops::Polygons> unseen_faces(const Scene& scene, const Progress* progress);

}  // namespace ved::fit
