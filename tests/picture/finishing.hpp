#pragma once

#include "target/target_support.hpp"
#include "ved/picture/picture.hpp"

namespace ved::test {

inline Image finished_picture(const Scene& scene, const ShotOptions& shot, const Finish& finish,
                              PictureFormat format = PictureFormat::png) {
  return PictureFrames(scene, {.shot = shot, .frames = 1, .finish = finish}, format).draw(0);
}

/// From above, a unit is a pixel, and the origin is in the middle of 40x40. The light is at 45
/// degrees on the left, so a shadow lies as far to the right as its caster is high.
inline ShotOptions from_above(double unit = 1, const Vec3& origin = Vec3(0)) {
  return {.size = {40, 40},
          .view = Side::top,
          .camera = Framing::ortho,
          .distance = 100 * unit,
          .focal = 100,
          .light = Vec3(-1, 0, 1),
          .background = std::nullopt,
          .look_at = origin};
}

/// A slab that is 1 thick, and over its left half a roof at 10 to 11 that is 6 by 8.
inline Scene roof_over_slab(double unit = 1, const Vec3& origin = Vec3(0)) {
  const auto placed = [&](const Vec3& min, const Vec3& max) {
    return box(origin + min * unit, origin + max * unit);
  };
  Scene scene = scene_of(placed({-15, 0, -10}, {0, 1, 10}));
  scene.objects.push_back({"Roof", placed({-13, 10, -4}, {-7, 11, 4})});
  return scene;
}

/// A level rectangle between two corners in x and z. If it faces down, it is not seen from above.
inline Mesh level_sheet(const Vec2& min, const Vec2& max, double y, ColorIndex color,
                        bool faces_up = true) {
  return mesh_of({{min.x, y, min.y}, {min.x, y, max.y}, {max.x, y, max.y}, {max.x, y, min.y}},
                 {faces_up ? std::vector{0, 1, 2, 3} : std::vector{3, 2, 1, 0}}, color);
}

}  // namespace ved::test
