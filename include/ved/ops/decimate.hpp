#pragma once

#include "ved/base/progress.hpp"
#include "ved/model/scene.hpp"
#include "ved/ops/elements.hpp"

namespace ved::ops {

/// One object's share of the work. The dots that its other polygons use stay where they are.
struct Decimated {
  Mesh mesh;
  Polygons faces;
  std::optional<Mirror> mirror;
};

/// The faces of a part with a live mirror count twice.
std::size_t face_count(std::span<const Decimated> parts);

/// Brings the faces of all parts together down to `budget` or fewer, or throws an Error. They go
/// where they show: to the outline, to borders between unlike colors, and to small details.
void decimate(std::vector<Decimated>& parts, const Palette& palette, std::size_t budget,
              Progress* progress = nullptr);

}  // namespace ved::ops
