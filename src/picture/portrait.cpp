#include "ved/picture/portrait.hpp"

#include "ved/render/shot.hpp"

namespace ved {

Image portrait(const Scene& scene, Size size) {
  const Vec3 degrees = xyz_degrees(orbit_rotation(showcase_angles));
  return take_shot(scene,
                   {.size = size, .rotate = degrees, .background = std::nullopt, .antialias = 3});
}

}  // namespace ved
