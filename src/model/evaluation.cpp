#include "ved/model/evaluation.hpp"

#include <algorithm>

#include "model/for_objects.hpp"
#include "model/instancing.hpp"
#include "ved/model/instances.hpp"
#include "ved/model/posing.hpp"
#include "ved/model/skin.hpp"
#include "ved/model/staging.hpp"

namespace ved {

Scene evaluated_scene(Scene scene, const Moment& moment) {
  const Scene rest = scene;
  if (moment.at_rest()) return with_copies(std::move(scene), rest, moment);
  const std::vector<Affine> placements = placements_at(rest, moment);
  std::vector<std::shared_ptr<Object>> moved(placements.size());
  for_objects(rest, [&](ObjectId id) {
    const Object& still = rest.objects[id];
    const bool has_skin = is_skinned(still.mesh);
    if (placements[id] == Affine() && still.mesh.shapes().empty() && !has_skin) return;
    moved[id] = std::make_shared<Object>(Object{still.name,
                                                still.mesh,
                                                still.hidden,
                                                still.mirror,
                                                still.key,
                                                {.parent = still.rig.parent,
                                                 .pivot = still.rig.pivot,
                                                 .axes = still.rig.axes,
                                                 .is_joint = still.rig.is_joint,
                                                 .lens = still.rig.lens}});
    Object& object = *moved[id];
    object.instance = still.instance;
    if (has_skin && still.mirror) {
      object.mesh = baked_mesh(still);
      object.mirror.reset();
    }
    if (!still.mesh.shapes().empty())
      object.mesh.dots = shaped_dots(object.mesh, pose_of(rest, id, moment).shape);
    if (has_skin) {
      object.mesh.dots = skinned_dots(object.mesh.dots, object.mesh, placements, placements[id]);
    } else if (placements[id] != Affine()) {
      object.placement = placements[id];
    }
  });
  for (const ObjectId id : rest.object_ids()) {
    if (moved[id]) scene.objects.replace(id, std::move(moved[id]));
  }
  apply_staging(rest, moment, scene);
  return with_copies(std::move(scene), rest, moment);
}

Affine occurrence_map(const Object& object, OccurrenceId occurrence) {
  if (!is_image(object, occurrence)) return {};
  Affine reflection{.offset = object.mirror->reflect(Vec3(0))};
  reflection.linear[index_of(object.mirror->axis)] *= -1.0;
  return reflection;
}

Affine evaluated_map(const Object& object, OccurrenceId occurrence) {
  const Affine* placement = placement_at(object, occurrence);
  return (placement != nullptr ? *placement : Affine()) * occurrence_map(object, occurrence);
}

Vec3 shared_point_near(const Object& object, Vec3 point) {
  if (object.mirror) point[index_of(object.mirror->axis)] = object.mirror->at;
  return point;
}

bool is_left_out(const Object& object, PolygonId polygon) {
  if (!object.mirror || !object.mesh.is_face(polygon)) return false;
  return std::ranges::all_of(object.mesh.polygon(polygon), [&](DotId dot) {
    return object.mirror->holds(object.mesh.dots[dot]);
  });
}

bool is_reversed(const Object& object, OccurrenceId occurrence) {
  const Affine* placement = placement_at(object, occurrence);
  return is_image(object, occurrence) != (placement != nullptr && mirrors(*placement));
}

Vec3 evaluated_normal(const Object& object, Vec3 unit_normal, OccurrenceId occurrence) {
  if (is_image(object, occurrence)) unit_normal = object.mirror->reflect_direction(unit_normal);
  const Affine* placement = placement_at(object, occurrence);
  if (placement == nullptr) return unit_normal;
  return unit_or_zero(normal_map(placement->linear) * unit_normal);
}

Bounds evaluated_bounds(const Object& object, std::span<const Vec3> points, bool in_all) {
  const bool with_image = in_all && object.mirror;
  Bounds box;
  if (!object.placement) {
    for (const Vec3& point : points) box.add(point);
    return with_image ? object.mirror->with_image(box) : box;
  }
  const Affine placement = *object.placement;
  for (const Vec3& point : points) box.add(placement(point));
  if (with_image) {
    for (const Vec3& point : points) box.add(placement(object.mirror->reflect(point)));
  }
  return box;
}

std::vector<Bounds> instance_bounds(const Scene& scene,
                                    const std::function<bool(ObjectId)>& is_wanted) {
  if (!has_instances(scene)) return {};
  const Scene evaluated = evaluated_scene(scene, {});
  std::vector<Bounds> boxes(scene.objects.size());
  for (const Object& object : evaluated.objects) {
    if (object.copies.empty()) continue;
    Object placed{.mirror = object.mirror};
    for (const InstancedCopy& copy : object.copies) {
      if (is_wanted && !is_wanted(copy.instance)) continue;
      placed.placement = copy.placement;
      boxes[copy.instance].add(evaluated_bounds(placed, object.mesh.dots.span(), true));
    }
  }
  return boxes;
}

}  // namespace ved
