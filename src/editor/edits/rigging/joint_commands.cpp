#include <algorithm>
#include <cmath>

#include "editor/edits/animation/skins.hpp"
#include "editor/edits/animation/twins.hpp"
#include "editor/edits/groups.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/parameters.hpp"
#include "editor/edits/rigging/skeletons.hpp"
#include "ved/editor/limbs.hpp"
#include "ved/model/measure.hpp"

namespace ved::edits {
namespace {

/// The model's left and right.
class JointSymmetry {
 public:
  JointSymmetry(const Scene& scene, const Progress* progress) : scene_(scene) {
    const std::vector<ObjectId> parts = shown_parts(scene);
    const auto has_mirror = [&](ObjectId id) {
      return scene.objects[id].mirror.value_or(Mirror{Axis::y}).axis == Axis::x;
    };
    if (const auto part = std::ranges::find_if(parts, has_mirror); part != parts.end()) {
      plane_ = scene.objects[*part].mirror.value_or(plane_);
    } else {
      plane_.at = ops::symmetry_plane(baked_parts(scene, parts), progress);
    }
    tolerance_ = 0.005 * glm::length(bounds(scene).size());
    // A skeleton that was fitted or drawn has its first joint exactly on the plane.
    const std::vector<ObjectId> joints = joints_in(scene);
    if (!joints.empty() && holds(place_of(joints[0]))) plane_.at = place_of(joints[0]).x;
  }

  const Mirror& plane() const { return plane_; }
  bool holds(const Vec3& point) const { return std::abs(point.x - plane_.at) <= tolerance_; }

  /// By name, or else by place. A joint that has none is its own.
  ObjectId twin(ObjectId joint) const {
    if (!joint.valid() || !scene_.objects[joint].rig.is_joint) return joint;
    const ObjectId named = twin_of(scene_, joint);
    if (scene_.objects[named].rig.is_joint && plane_.separates(place_of(joint), place_of(named)))
      return named;
    if (holds(place_of(joint))) return joint;
    const std::map<ObjectId, ObjectId> twins = mirror_joints(scene_, plane_);
    const auto found = twins.find(joint);
    const bool is_across =
        found != twins.end() && plane_.separates(place_of(joint), place_of(found->second));
    return is_across ? found->second : joint;
  }

 private:
  Vec3 place_of(ObjectId joint) const { return joint_position(scene_.objects[joint]); }

  const Scene& scene_;
  Mirror plane_;
  double tolerance_ = 0;
};

/// The active object if it is a selected joint, or else the first joint that is selected.
ObjectId joint_numbered(const Scene& scene, int number) {
  const ObjectId id = object_numbered(scene, number);
  if (!scene.objects[id].rig.is_joint)
    fail("object {}, {}, is not a joint", number, scene.objects[id].name);
  return id;
}

/// `stem`, or that with a number, so that it is free with .L and .R too.
std::string unused_joint_stem(const Scene& scene, const std::string& stem) {
  for (int number = 1;; ++number) {
    std::string name = number == 1 ? stem : fmt::format("{}{}", stem, number);
    const auto takes_it = [&](const Object& object) {
      return object.name == name || object.name == name + ".L" || object.name == name + ".R";
    };
    if (std::ranges::none_of(scene.objects, takes_it)) return name;
  }
}

void add_joint(Edit& edit) {
  Workspace& work = edit.work;
  const Scene before = work.scene;
  const ObjectId parent = edit.args.has("parent")
                              ? joint_numbered(before, edit.args.integer("parent"))
                              : selected_joint(work);
  std::string name = edit.args.has("name") ? checked_name(edit.args.text("name")) : "Joint";
  Object joint{.rig = {.parent = parent, .pivot = edit.args.vector("at"), .is_joint = true}};
  std::vector<Object> joints;
  if (edit.args.flag("mirror")) {
    const JointSymmetry symmetry(before, edit.progress);
    const Mirror& plane = symmetry.plane();
    const Vec3 at = joint_position(joint);
    if (symmetry.holds(at)) {
      joint.rig.pivot = Vec3(plane.at, at.y, at.z);
    } else {
      if (name.size() > 2 && (name.ends_with(".L") || name.ends_with(".R")))
        name.resize(name.size() - 2);
      name = unused_joint_stem(before, name);
      Object twin = joint;
      twin.rig.parent = symmetry.twin(parent);
      twin.rig.pivot = plane.reflect(at);
      joint.name = name + (at.x > plane.at ? ".L" : ".R");
      twin.name = name + (at.x > plane.at ? ".R" : ".L");
      joints = {joint, twin};
    }
  }
  if (joints.empty()) {
    const bool is_free =
        std::ranges::find(before.objects, name, &Object::name) == before.objects.end();
    joint.name = is_free && edit.args.has("name") ? name : unused_joint_stem(before, name);
    joints = {joint};
  }
  const std::vector<ObjectId> added = add_objects(work, std::move(joints));
  work.active = added[0];
  work.selection = {SelectMode::objects};
  work.selection.add_object(added[0]);
  follow_changed_joints(edit, before, added);
}

void move_joint(Edit& edit) {
  Workspace& work = edit.work;
  const Scene before = work.scene;
  const ObjectId joint = edit.args.has("object")
                             ? joint_numbered(before, edit.args.integer("object"))
                             : selected_joint(work);
  if (!joint.valid()) fail("select a joint first, or give its number as object=");
  Vec3 to = edit.args.vector("to");
  std::vector<ObjectId> moved{joint};
  if (edit.args.flag("mirror")) {
    const JointSymmetry symmetry(before, edit.progress);
    const Vec3 from = joint_position(before.objects[joint]);
    if (const ObjectId twin = symmetry.twin(joint); twin != joint) {
      work.scene.objects[twin].rig.pivot = symmetry.plane().reflect(to);
      moved.push_back(twin);
    } else if (symmetry.holds(from)) {
      to.x = symmetry.plane().at;
    }
  }
  work.scene.objects[joint].rig.pivot = to;
  follow_changed_joints(edit, before, moved);
}

}  // namespace

void add_joint_commands(CommandTable& table) {
  table.push_back(
      {.id = "joint.add",
       .label = "Add joint",
       .help = "Adds a joint and selects it, so that repeating this draws a chain. The weights "
               "near it follow. The first joint of a model binds it.",
       .menu = "Animate/Skeleton",
       .starts_group = true,
       .parameters = {required(ParameterType::vector, "at", "Its place, in the rest shape."),
                      optional(ParameterType::integer, "parent",
                               "The number of its parent. Without it, the selected joint.",
                               {0, max_objects - 1}),
                      optional(ParameterType::text, "name", "Its name. Twins get .L and .R."),
                      flag("mirror", "yes",
                           "Whether a joint off the plane of symmetry gets a twin.")},
       .edit = add_joint});
  table.push_back(
      {.id = "joint.move",
       .label = "Move joint",
       .help = "Corrects the place of the selected joint in the rest shape. Its children stay "
               "where they are, and the weights near it follow.",
       .menu = "Animate/Skeleton",
       .parameters = {required(ParameterType::vector, "to", "Its new place."),
                      optional(ParameterType::integer, "object",
                               "The joint's number. Without it, the selected joint.",
                               {0, max_objects - 1}),
                      flag("mirror", "yes",
                           "Whether its twin moves too, and a joint on the plane of symmetry "
                           "stays on it.")},
       .obstacle = needs_object,
       .edit = move_joint});
}

}  // namespace ved::edits
