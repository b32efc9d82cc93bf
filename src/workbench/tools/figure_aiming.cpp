#include "workbench/tools/figure_aiming.hpp"

#include <algorithm>

#include "ved/model/skin.hpp"
#include "ved/ops/limb_middle.hpp"
#include "workbench/views/pose_marks.hpp"

namespace ved {

std::optional<Grip> joint_under(Workbench& bench, const Pointer& pointer) {
  const Scene& scene = bench.stage.posed().scene;
  const Camera camera = bench.views.camera(pointer.view);
  std::optional<Grip> nearest;
  double least = 0.7 * aiming_radius(bench);
  for (const ObjectId id : marked_joints(scene)) {
    const Vec3 place = placed_pivot(scene.objects[id]);
    const auto pixel = camera.project(place);
    if (!pixel || glm::distance(*pixel, pointer.pixel) >= least) continue;
    least = glm::distance(*pixel, pointer.pixel);
    nearest = {id, place};
  }
  return nearest;
}

std::optional<Grip> carrier_under(Workbench& bench, const Pointer& pointer) {
  const auto hit =
      bench.stage.picker(pointer.view).polygon_near(pointer.pixel, aiming_radius(bench) / 2);
  if (!hit) return std::nullopt;
  const Objects& objects = bench.stage.posed().scene.objects;
  const Object& object = objects[hit->object];
  if (const InstancedCopy* copy = copy_at(object, hit->occurrence))
    return Grip{copy->instance, hit->point};
  const ObjectId parent = object.rig.parent;
  const bool hangs_from_joint = parent.valid() && objects[parent].rig.is_joint;
  const ObjectId own = hangs_from_joint ? parent : hit->object;
  if (!is_skinned(object.mesh)) return Grip{own, hit->point};
  std::vector<JointShare> shares;
  for (const DotId dot : object.mesh.polygon(hit->element)) {
    const double nearness = 1 / (glm::distance(object.mesh.dots[dot], hit->point) + 1e-9);
    for (const auto& [joint, share] : skin_of(object.mesh)[dot].shares())
      shares.push_back({joint, share * nearness});
  }
  const ObjectId heaviest = SkinWeights::of(shares).influences[0].joint;
  return Grip{heaviest.valid() ? heaviest : own, hit->point};
}

void select_object(Workbench& bench, ObjectId id) {
  Selection one;
  one.add_object(id);
  if (bench.work().selection != one) select(bench, one, Combine::replace);
}

Vec3 point_beside(const Workbench& bench, const Pointer& pointer, const Vec3& point) {
  const Camera camera = bench.views.camera(pointer.view);
  return point_under(camera, pointer.pixel, {point, camera.backward()}).value_or(point);
}

std::optional<Vec3> LimbProbe::middle_under(Workbench& bench, const Pointer& pointer, Way way) {
  const auto hit = bench.stage.picker(pointer.view).polygon_near(pointer.pixel, 0);
  if (!hit) return std::nullopt;
  if (pointer.ctrl) return hit->point;
  const std::pair wanted(bench.stage.scene_version(), hit->object);
  if (std::exchange(made_for_, wanted) != wanted)
    mesh_ = baked_mesh(bench.work().scene.objects[hit->object]);
  const Vec3 sight = -unit_or_zero(bench.views.camera(pointer.view).toward_eye(hit->point));
  const bool goes_straight = way == Way::into_face && glm::dot(hit->normal, sight) < 0;
  return ops::middle_of_limb(mesh_, hit->point, goes_straight ? -hit->normal : sight)
      .value_or(hit->point);
}

}  // namespace ved
