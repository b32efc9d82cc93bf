// A head that bobs by part of a pixel falls on the pixels differently in each frame, and a smile
// comes and goes. A pixel artist moves a head by whole pixels, and so does this. The face is where
// the details are: the small polygons of the upper half that stand out in color. Whatever else
// moves with it gets its share of the correction, so what stands still stays still.

#include "picture/steadying.hpp"

#include <algorithm>
#include <utility>

#include "ved/geometry/color_space.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/skin.hpp"

namespace ved {
namespace {

struct DetailStep {
  Vec2 pixels{0};
  double weight = 0;
};

/// Rightward and upward on the screen.
Vec2 step_on_screen(const Camera& camera, const Vec3& from, const Vec3& to) {
  const Vec2 step = camera.project(to).value_or(Vec2(0)) - camera.project(from).value_or(Vec2(0));
  return {step.x, -step.y};
}

Rgb mean_color_of(const Mesh& mesh, const Palette& palette) {
  Vec3 sum(0);
  double total = 0;
  for (const PolygonId id : mesh.polygon_ids()) {
    const double area = glm::length(area_vector({mesh, id}));
    sum += to_channels(palette[mesh.styles[id].color].color) * area;
    total += area;
  }
  return to_rgb(sum / total);
}

std::vector<DetailStep> steps_of_details(const Scene& pose, const Scene& first,
                                         const Camera& camera) {
  Bounds box;
  for (const Object& object : first.objects) {
    if (!object.hidden) box.add(bounds(object.mesh));
  }
  std::vector<DetailStep> steps;
  for (const ObjectId object : first.object_ids()) {
    if (first.objects[object].hidden) continue;
    const Mesh& mesh = first.objects[object].mesh;
    const Rgb usual = mean_color_of(mesh, first.palette);
    for (const PolygonId id : mesh.polygon_ids()) {
      const Vec3 middle = center({mesh, id});
      const double scale = camera.pixels_per_unit(middle);
      const double pixels = glm::dot(area_vector({mesh, id}), camera.backward()) * scale * scale;
      if (pixels <= 0 || middle.y < box.center().y) continue;
      const int contrast = color_distance(first.palette[mesh.styles[id].color].color, usual);
      steps.push_back({step_on_screen(camera, middle, center({pose.objects[object].mesh, id})),
                       (1 + contrast) * std::min(pixels, 1.0)});
    }
  }
  return steps;
}

double median_step(std::vector<DetailStep>& steps, int axis) {
  std::ranges::stable_sort(steps, {}, [&](const DetailStep& step) { return step.pixels[axis]; });
  double left = 0;
  for (const DetailStep& step : steps) left += step.weight / 2;
  for (const DetailStep& step : steps) {
    if ((left -= step.weight) <= 0) return step.pixels[axis];
  }
  return 0;
}

}  // namespace

Scene steadied_pose(Scene pose, const Scene& first, const Scene& baked, const Camera& camera) {
  std::vector<DetailStep> steps = steps_of_details(pose, first, camera);
  const Vec2 face_step(median_step(steps, 0), median_step(steps, 1));
  const Vec2 correction = glm::round(face_step) - face_step;
  if (correction == Vec2(0)) return pose;
  const auto shift_for = [&](const Vec3& from, const Vec3& to) {
    const Vec2 step = step_on_screen(camera, from, to);
    Vec2 pixels(0);
    for (const int axis : {0, 1}) {
      if (face_step[axis] != 0)
        pixels[axis] = correction[axis] * std::clamp(step[axis] / face_step[axis], 0.0, 1.0);
    }
    return (camera.right() * pixels.x + camera.up() * pixels.y) / camera.pixels_per_unit(to);
  };
  for (const ObjectId id : first.object_ids()) {
    const Mesh& before = first.objects[id].mesh;
    const Mesh now = std::as_const(pose).objects[id].mesh;
    if (now.dots == before.dots) continue;
    // A rigid part moves as a whole, or its flat faces would fold.
    const bool bends =
        is_skinned(baked.objects[id].mesh) || !baked.objects[id].mesh.shapes().empty();
    const Vec3 whole = shift_for(bounds(before).center(), bounds(now).center());
    std::vector<Vec3>& dots = pose.objects[id].mesh.dots.edit();
    for (const DotId dot : now.dot_ids())
      dots[dot] += bends ? shift_for(before.dots[dot], now.dots[dot]) : whole;
  }
  return pose;
}

}  // namespace ved
