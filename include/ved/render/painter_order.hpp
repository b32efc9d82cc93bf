#pragma once

#include <vector>

#include "ved/model/evaluation.hpp"
#include "ved/model/scene.hpp"
#include "ved/render/camera.hpp"

namespace ved {

struct PaintedPolygon {
  PolygonRef polygon;
  OccurrenceId occurrence = first_occurrence;
  double z = 0;  ///< The mean of its corners in the viewer's axes. Greater is nearer.
};

/// The order that SortMode::painter draws in: far to near, and the scene's order among equals.
/// Hidden objects and polygons are left out. Those that face away are not.
std::vector<PaintedPolygon> painter_order(const Scene& scene, const Camera& camera);

}  // namespace ved
