#pragma once

#include "target/starter/starter_machine.hpp"
#include "target/starter/starter_model.hpp"
#include "ved/target/starter.hpp"

namespace ved {

/// Finer than any of the screens, yet three digits at most.
inline constexpr double starter_radius = 960;

/// From four radii away, a sphere just fits the screen with this focal length, in heights of it.
inline constexpr double turntable_radii = 4;
inline constexpr double turntable_focal = 15.0 / 8;

struct StarterPlace {
  Vec3 at{0};
  Mat3 rotation{1};
  double size = 1;  ///< At most 1.
};

struct StarterPlacement {
  std::size_t model = 0;
  StarterPlace place;
};

/// Which models a starter has, and where they stand, in its own units.
struct StarterLayout {
  std::vector<ModelSource> sources;
  std::vector<StarterPlacement> placements;
  bool is_scene = false;  ///< If not, it is shown on a turntable.
  double radius = starter_radius;
  StarterPlace camera;
  double focal = turntable_focal;  ///< In heights of the screen.
  Notes notes;
};

/// A document with instances or a camera is a scene, and any other is one model.
StarterLayout starter_layout(std::span<const StarterInput> inputs, const Target& target,
                             const StarterMachine& machine, std::span<const std::string> clips,
                             Progress* progress);

/// It looks at the origin, which is turned by `yaw` degrees.
StarterPlace turntable_place(double radius, double yaw);

}  // namespace ved
