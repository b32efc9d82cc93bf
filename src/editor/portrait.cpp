#include "ved/editor/portrait.hpp"

#include "ved/editor/viewpoint.hpp"
#include "ved/render/shot.hpp"

namespace ved {

Image portrait(const Scene& scene, Size size) {
  const Vec3 degrees = xyz_degrees(Viewpoint{.angles = showcase_angles}.camera(size).rotation);
  return take_shot(scene,
                   {.size = size, .rotate = degrees, .background = std::nullopt, .antialias = 3});
}

}  // namespace ved
