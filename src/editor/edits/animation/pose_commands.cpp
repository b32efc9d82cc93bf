// Inverse kinematics for two bones. The knee lies where the spheres around the hip and the goal
// meet, on the side to which it points. Each bone is then turned so that its direction and the
// knee's hinge go to the new ones. The result is ordinary keys.

#include <algorithm>

#include "editor/edits/animation/keys.hpp"
#include "editor/edits/groups.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/editor/limbs.hpp"
#include "ved/geometry/turning.hpp"
#include "ved/model/posing.hpp"

namespace ved::edits {
namespace {

/// Square axes, of which x runs along `direction`, and z is as near to `hinge` as it can be.
Mat3 bone_axes(const Vec3& direction, const Vec3& hinge) {
  const Vec3 x = unit_or_zero(direction);
  Vec3 y = unit_or_zero(glm::cross(hinge, x));
  if (y == Vec3(0)) y = axes_facing(x)[0];
  return {x, y, glm::cross(x, y)};
}

/// The least rotation that takes one direction to another.
Mat3 swing_between(const Vec3& from, const Vec3& to) {
  if (unit_or_zero(from) == Vec3(0) || unit_or_zero(to) == Vec3(0)) return Mat3(1);
  Vec3 hinge = unit_or_zero(glm::cross(glm::normalize(from), glm::normalize(to)));
  if (hinge == Vec3(0)) hinge = axes_facing(glm::normalize(from))[0];
  return bone_axes(to, hinge) * glm::transpose(bone_axes(from, hinge));
}

/// Sets keys at the present moment. Points and rotations are the scene's, in the pose.
class Poser {
 public:
  explicit Poser(Workspace& work) : work_(work) {}

  Affine placement(ObjectId part) const {
    return placements_of(work_.scene, std::array{part}, work_.moment)[0];
  }

  Vec3 pivot(ObjectId part) {
    Object object = std::as_const(work_).scene.objects[part];
    motion_to_key(object, work_.moment.clip);
    return placement(part)(object.rig.pivot.value_or(Vec3(0)));
  }

  void shift(ObjectId part, const Vec3& by) {
    const Vec3 move = pose_of(work_.scene, part, work_.moment).move + uncarried(part) * by;
    key_now(work_, part, &Motion::move, &Pose::move, without_noise(move));
  }

  void turn(ObjectId part, const Mat3& rotation) {
    const Mat3 back = uncarried(part);
    const Mat3 axes = rotation_xyz(std::as_const(work_).scene.objects[part].rig.axes);
    const Vec3 angles = pose_of(work_.scene, part, work_.moment).turn;
    const Mat3 own =
        glm::transpose(axes) * back * rotation * glm::inverse(back) * axes * rotation_xyz(angles);
    const Mat3 square = bone_axes(own[0], glm::cross(own[0], own[1]));
    key_now(work_, part, &Motion::turn, &Pose::turn, nearest_angles(square, angles));
  }

  /// `tip` is the point of the lower bone that is to get to `goal`.
  void bend(const Limb& limb, const Vec3& tip, const Vec3& goal) {
    const Vec3 hip = pivot(limb.upper);
    const Vec3 knee = pivot(limb.lower);
    const double upper = glm::distance(hip, knee);
    const double lower = glm::distance(knee, tip);
    const Vec3 way = unit_or_zero(goal - hip);
    if (upper == 0 || lower == 0 || way == Vec3(0)) return;

    const Vec3 bent = (knee - hip) / upper - (tip - knee) / lower;
    const Vec3 knee_way =
        glm::length(bent) > 0.35 ? bent : placement(limb.upper).linear * limb.knee_way;
    const Vec3 hinge = bone_axes(tip - hip, glm::cross(tip - hip, knee_way))[2];
    const Vec3 new_hinge = swing_between(tip - hip, way) * hinge;
    const double span =
        std::clamp(glm::distance(hip, goal), std::abs(upper - lower) + 1e-6 * upper, upper + lower);
    const double along = (span * span + upper * upper - lower * lower) / (2 * span);
    const double aside = std::sqrt(std::max(upper * upper - along * along, 0.0));
    const Vec3 new_knee = hip + way * along + glm::cross(new_hinge, way) * aside;

    const Mat3 of_upper =
        bone_axes(new_knee - hip, new_hinge) * glm::transpose(bone_axes(knee - hip, hinge));
    const Mat3 of_lower = bone_axes(hip + way * span - new_knee, new_hinge) *
                          glm::transpose(bone_axes(tip - knee, hinge));
    turn(limb.upper, of_upper);
    turn(limb.lower, of_lower * glm::transpose(of_upper));
  }

  /// Bends a limb until its end is at `goal`, and turns that end back to how it was `before`.
  void plant(const Limb& limb, const Vec3& goal, const Mat3& before) {
    bend(limb, pivot(limb.end), goal);
    turn(limb.end,
         before * undoing(placement(limb.end), std::as_const(work_).scene.objects[limb.end]));
  }

 private:
  Mat3 uncarried(ObjectId part) const {
    const Object& object = std::as_const(work_).scene.objects[part];
    return undoing(placement(object.rig.parent), object);
  }

  Workspace& work_;
};

bool hangs_from(const Scene& scene, ObjectId id, ObjectId ancestor) {
  while (id.valid() && id != ancestor) id = scene.objects[id].rig.parent;
  return id.valid();
}

/// Changes the pose of a part, and then puts the pinned ends of the limbs below it back.
void pose_with_pins(Edit& edit, ObjectId part, const std::function<void(Poser&)>& change) {
  struct Pin {
    Limb limb;
    Vec3 place;
    Mat3 attitude;
  };
  Poser poser(edit.work);
  std::vector<Pin> pins;
  if (edit.args.has("pinned")) {
    const Scene& scene = edit.work.scene;
    const Limbs limbs(scene);
    for (const std::uint32_t number : edit.args.get<Numbers>("pinned")) {
      const ObjectId id = object_numbered(scene, number);
      const std::optional<Limb> limb = limbs.ending_in(id);
      if (!limb || !limb->end.valid())
        fail("{} cannot be pinned, because it is not a hand or a foot", scene.objects[id].name);
      if (hangs_from(scene, scene.objects[limb->upper].rig.parent, part))
        pins.push_back({*limb, poser.pivot(limb->end), poser.placement(limb->end).linear});
    }
  }
  change(poser);
  for (const Pin& pin : pins) poser.plant(pin.limb, pin.place, pin.attitude);
}

/// Runs a command, and then takes each loose foot as far as the end of its leg has gone.
void with_loose_feet(Edit& edit, void (*command)(Edit&)) {
  const std::map<ObjectId, Limb> feet = Limbs(edit.work.scene).loose_feet();
  Poser poser(edit.work);
  std::map<ObjectId, Vec3> gaps;
  for (const auto& [foot, leg] : feet) gaps[foot] = poser.pivot(foot) - poser.pivot(leg.end);
  command(edit);
  for (const auto& [foot, leg] : feet) {
    const Vec3 by = without_noise(poser.pivot(leg.end) + gaps[foot] - poser.pivot(foot));
    if (glm::length(by) > 1e-6 * glm::distance(poser.pivot(leg.end), poser.pivot(leg.lower)))
      poser.shift(foot, by);
  }
}

void swing_part(Edit& edit) {
  const ObjectId part = named_object(edit);
  pose_with_pins(edit, part, [&](Poser& poser) {
    const Vec3 pivot = poser.pivot(part);
    poser.turn(part,
               swing_between(edit.args.vector("from") - pivot, edit.args.vector("to") - pivot));
  });
}

void shift_part(Edit& edit) {
  const ObjectId part = named_object(edit);
  pose_with_pins(edit, part, [&](Poser& poser) { poser.shift(part, edit.args.vector("by")); });
}

void reach_with_limb(Edit& edit) {
  const ObjectId part = named_object(edit);
  const Limbs limbs(edit.work.scene);
  const std::map<ObjectId, Limb> loose = limbs.loose_feet();
  const std::optional<Limb> limb = loose.contains(part) ? loose.at(part) : limbs.ending_in(part);
  if (!limb) {
    fail("{} is not a hand or a foot, with two parts above it that can bend; try pose.swing",
         std::as_const(edit.work).scene.objects[part].name);
  }
  Poser poser(edit.work);
  if (!limb->end.valid() && !edit.args.has("from"))
    fail("the limb has only two parts, so give from=, the point of it that is to move");
  const Vec3 from = edit.args.has("from") ? edit.args.vector("from") : poser.pivot(part);
  if (limb->is_leg && limb->end.valid()) {
    return poser.plant(*limb, poser.pivot(limb->end) + edit.args.vector("to") - from,
                       poser.placement(limb->end).linear);
  }
  // A hand turns with its forearm, so the point that is held counts as the forearm's tip.
  poser.bend(*limb, from, edit.args.vector("to"));
}

}  // namespace

void add_pose_commands(CommandTable& table) {
  const Parameter to = required(ParameterType::vector, "to", "Where that point is to go.");
  const Parameter pinned = optional(ParameterType::ids, "pinned",
                                    "The numbers of the hands and feet that stay where they are.");
  const CommandTraits traits{.has_own_control = true};
  table.push_back(
      {.id = "pose.swing",
       .label = "Swing",
       .help = "Turns a joint or a part about its pivot, so that a point of it moves toward "
               "another place.",
       .parameters = {required(ParameterType::vector, "from", "A point, in the present pose."), to,
                      pinned, object_parameter()},
       .traits = traits,
       .obstacle = needs_clip,
       .edit = [](Edit& edit) { with_loose_feet(edit, swing_part); }});
  table.push_back(
      {.id = "pose.reach",
       .label = "Reach",
       .help = "Moves a hand or a foot by bending its limb at the elbow or knee. A foot keeps its "
               "tilt.",
       .parameters = {optional(
                          ParameterType::vector, "from",
                          "A point in the present pose, if not the pivot of the hand or foot."),
                      to, object_parameter()},
       .traits = traits,
       .obstacle = needs_clip,
       .edit = [](Edit& edit) { with_loose_feet(edit, reach_with_limb); }});
  table.push_back({.id = "pose.shift",
                   .label = "Shift",
                   .help = "Moves a joint or a part, such as the hips, while the limbs bend to "
                           "keep pinned hands and feet in place.",
                   .parameters = {required(ParameterType::vector, "by", "How far."), pinned,
                                  object_parameter()},
                   .traits = traits,
                   .obstacle = needs_clip,
                   .edit = [](Edit& edit) { with_loose_feet(edit, shift_part); }});
}

}  // namespace ved::edits
