#pragma once

#include <span>
#include <vector>

#include "ved/base/progress.hpp"
#include "ved/model/mesh.hpp"

/// Standing things upright on a surface, in random places where they touch nothing.
namespace ved::ops {

/// The room that a thing takes, however it is turned about the upright through its foot.
struct Prop {
  Vec3 foot{0};  ///< The middle of its lowest dots.
  double foot_radius = 0;
  double radius = 0;
  double height = 0;
};

/// The mesh must have dots.
Prop measure_prop(const Mesh& mesh);

struct Scattering {
  std::size_t count = 1;
  std::uint64_t seed = 1;
  double variation = 0;  ///< Sizes go from 1 minus this to 1 plus this.
  double turn = 180;     ///< Degrees either way.
  double slope = 45;     ///< Of the steepest ground, in degrees.
  std::vector<Vec3>
      stroke;  ///< If it has points, all stand within `radius` of it, seen from above.
  double radius = 0;
};

struct ScatteredProp {
  std::size_t prop = 0;
  Affine transform;
};

/// All that scattered props can reach.
Bounds scatter_region(const Mesh& ground, std::span<const Prop> props, const Scattering& how);

/// Appends boxes that cover a mesh, and the room under its roofs.
void add_obstacles(const Mesh& mesh, std::vector<Bounds>& boxes);

/// Fewer than `how.count` if there is no room for more. On a slope, a prop sinks until its whole
/// foot is down.
std::vector<ScatteredProp> scatter(const Mesh& ground, std::span<const Bounds> obstacles,
                                   std::span<const Prop> props, const Scattering& how,
                                   Progress* progress = nullptr);

}  // namespace ved::ops
