#include <algorithm>

#include "editor/edits/animation/skins.hpp"
#include "editor/edits/groups.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/geometry/box_tree.hpp"
#include "ved/model/evaluation.hpp"

namespace ved::edits {
namespace {

/// The places that the brush has passed.
class WeightStroke {
 public:
  WeightStroke(Points points, double radius)
      : points_(std::move(points)), radius_(radius), tree_(boxes()) {}

  /// 1 within half the radius, and fading to 0 at the radius.
  double strength_at(const Vec3& place) const {
    double nearest = radius_;
    tree_.near({place, place}, [&](std::uint32_t i) {
      nearest = std::min(nearest, glm::distance(points_[i], place));
    });
    return std::min(2 * (1 - nearest / radius_), 1.0);
  }

 private:
  std::vector<Bounds> boxes() const {
    std::vector<Bounds> all;
    all.reserve(points_.size());
    for (const Vec3& point : points_) all.push_back({point - radius_, point + radius_});
    return all;
  }

  Points points_;
  double radius_;
  BoxTree tree_;
};

/// The other joints keep their proportions. If there are none, `heir` takes what is given up.
SkinWeights with_share(const SkinWeights& weights, ObjectId joint, double share, ObjectId heir) {
  std::vector<JointShare> shares = weights.shares();
  std::erase_if(shares, [&](const JointShare& one) { return one.joint == joint; });
  const double others = 1 - weights.share_of(joint);
  for (JointShare& one : shares) one.share *= (1 - share) / others;
  if (shares.empty()) shares.push_back({heir, 1 - share});
  shares.push_back({joint, share});
  return SkinWeights::of(shares);
}

void paint_weights(Edit& edit) {
  Scene& scene = edit.work.scene;
  const Scene old = scene;
  const ObjectId joint = object_numbered(old, edit.args.integer("joint"));
  if (!old.objects[joint].rig.is_joint) fail("{} is not a joint", old.objects[joint].name);
  ObjectId heir = old.objects[joint].rig.parent;
  if (heir.valid() && !old.objects[heir].rig.is_joint) heir = {};
  const WeightStroke stroke(edit.args.get<Points>("points"), edit.args.number("radius"));
  const double amount = edit.args.number("amount");
  const Scene posed = evaluated_scene(old, edit.work.moment);
  for (const ObjectId id : old.object_ids()) {
    const Object& object = old.objects[id];
    if (object.hidden || !is_skinned(object.mesh)) continue;
    const BakedMesh stored(object);
    const Mesh seen = baked_mesh(posed.objects[id]);
    SharedArray<SkinWeights> skin = skin_of(object.mesh);
    for (const DotId dot : watched(seen.dot_ids(), edit.progress)) {
      const double strength = stroke.strength_at(seen.dots[dot]) * std::abs(amount);
      if (strength <= 0) continue;
      // On the image of a live mirror, the stored half gets the twin joint.
      const auto& twins = object.rig.mirror_joints;
      const DotId own = stored.stored_dots[dot];
      const ObjectId painted = own != dot && twins.contains(joint) ? twins.at(joint) : joint;
      const double share = std::lerp(skin[own].share_of(painted), amount > 0 ? 1.0 : 0.0, strength);
      const SkinWeights next = with_share(skin[own], painted, share, heir);
      if (next != skin[own]) skin.edit()[own] = next;
    }
    if (skin != skin_of(object.mesh)) set_skin(scene.objects[id].mesh, std::move(skin));
  }
}

std::string needs_skin(const Workspace& work) {
  const auto has_skin = [](const Object& object) { return is_skinned(object.mesh); };
  return std::ranges::any_of(work.scene.objects, has_skin) ? "" : "the model has no skin";
}

}  // namespace

void add_weight_commands(CommandTable& table) {
  table.push_back(
      {.id = "skin.paint",
       .label = "Paint weights",
       .help = "Makes the dots near some points follow a joint more, or less.",
       .parameters = {required(ParameterType::integer, "joint", "Its number among the objects.",
                               {0, max_objects - 1}),
                      required(ParameterType::points, "points", "Places in the present pose."),
                      length("radius", "40", "How far from those the brush reaches."),
                      defaulted(ParameterType::number, "amount", "0.5",
                                "1 gives the joint all of the weight, and -1 takes it all away.",
                                {-1, 1})},
       .obstacle = needs_skin,
       .edit = paint_weights});
}

}  // namespace ved::edits
