#include "editor/edits/animation/part_keys.hpp"

#include <glm/matrix.hpp>

#include "editor/edits/animation/keys.hpp"
#include "editor/edits/animation/skins.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/base/sorted_unique.hpp"
#include "ved/geometry/turning.hpp"

namespace ved::edits {
namespace {

/// An object to key, and what carries it at the present moment.
struct KeyedPart {
  ObjectId id;
  Pose pose;
  Mat3 carried;  ///< By its ancestors.
  Mat3 uncarried;
};

/// The objects in scope, without those that an ancestor among them carries along.
std::vector<KeyedPart> leading_parts(const Workspace& work) {
  const Scene& scene = work.scene;
  std::vector<ObjectId> ids = objects_to_transform(work);
  // A skin goes where its joints go, whatever keys its own object has.
  std::ranges::copy(skeleton_of(scene, ids), std::back_inserter(ids));
  ids = sorted_unique(std::move(ids));
  std::vector<ObjectId> leaders;
  std::vector<ObjectId> parents;
  for (const ObjectId id : ids) {
    ObjectId above = scene.objects[id].rig.parent;
    while (above.valid() && !std::binary_search(ids.begin(), ids.end(), above))
      above = scene.objects[above].rig.parent;
    if (above.valid()) continue;
    leaders.push_back(id);
    parents.push_back(scene.objects[id].rig.parent);
  }
  std::vector<KeyedPart> parts;
  for (const Affine& carried : placements_of(scene, parents, work.moment)) {
    const ObjectId id = leaders[parts.size()];
    parts.push_back(
        {id, pose_of(scene, id, work.moment), carried.linear, undoing(carried, scene.objects[id])});
  }
  return parts;
}

/// Only about one of its own axes does an object spin evenly, so a tilted wheel gets its axle as z.
void fit_axes(Rig& rig, const Vec3& axle) {
  const Vec3 own = glm::abs(axle * rotation_xyz(rig.axes));
  if (std::max({own.x, own.y, own.z}) < 1 - 1e-12) rig.axes = nearest_angles(axes_facing(axle));
}

}  // namespace

void key_move(Edit& edit) {
  for (const KeyedPart& part : leading_parts(edit.work)) {
    key_now(edit.work, part.id, &Motion::move, &Pose::move,
            without_noise(part.pose.move + part.uncarried * edit.args.vector("by")));
  }
}

void key_turn(Edit& edit) {
  const Arguments& args = edit.args;
  for (const KeyedPart& part : leading_parts(edit.work)) {
    Rig& rig = edit.work.scene.objects[part.id].rig;
    const double way = glm::determinant(part.carried) < 0 ? -1 : 1;
    Vec3 angles = part.pose.turn;
    const auto turn = [&](const Vec3& axis, double degrees) {
      const Vec3 axle = unit_or_zero(part.uncarried * axis);
      if (std::abs(degrees) >= 180 && angles == Vec3(0) && !uses_pivot(rig)) fit_axes(rig, axle);
      angles = turned_further(angles, axle * rotation_xyz(rig.axes), way * degrees);
    };
    for (const Axis axis : {Axis::x, Axis::y, Axis::z})
      turn(unit_vector(axis), args.vector("by")[index_of(axis)]);
    if (args.has("axis")) turn(direction_of(args, "axis"), args.number("angle"));
    key_now(edit.work, part.id, &Motion::turn, &Pose::turn, angles);
  }
}

void key_scale(Edit& edit, const Mat3& matrix) {
  for (const KeyedPart& part : leading_parts(edit.work)) {
    const Object& object = edit.work.scene.objects[part.id];
    const Mat3 axes = rotation_xyz(object.rig.axes) * rotation_xyz(part.pose.turn);
    const Mat3 own = glm::transpose(axes) * part.uncarried * matrix * part.carried * axes;
    Vec3 factors(0);
    bool shears = false;
    for (int i = 0; i < 3; ++i) {
      factors[i] = std::copysign(glm::length(own[i]), own[i][i]);
      shears = shears || std::abs(own[i][i]) < std::abs(factors[i]) * (1 - 1e-9);
    }
    if (shears) {
      edit.notes.push_back(fmt::format(
          "{} is rotated, and a key can scale it only along its own axes", object.name));
    }
    key_now(edit.work, part.id, &Motion::scale, &Pose::scale,
            without_noise(part.pose.scale * factors));
  }
}

}  // namespace ved::edits
