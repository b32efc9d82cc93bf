#include "ops/retarget/imitation.hpp"

#include <algorithm>
#include <cmath>

// Each bone turns away from its rest pose as its counterpart does, seen in the figure's axes, so
// the joints' own axes do not matter. A biped's limbs are first laid along the source's, which
// makes up for arms that rest out or down. Animals' legs are built too differently for that, and
// each keeps its own stance. The legs then bend to bring the feet where the source has its own.

namespace ved::ops::retarget {
namespace {

/// Without any scale that the clip has.
Quat turn_in(const Placements& pose, BoneId bone) {
  const Mat3& linear = pose[bone].linear;
  const Vec3 x = unit_or_zero(linear[0]);
  const Vec3 z = unit_or_zero(glm::cross(x, linear[1]));
  return z == Vec3(0) ? no_turn : glm::quat_cast(Mat3(x, glm::cross(z, x), z));
}

std::vector<Quat> turns_in(const Placements& pose, const Chain& chain) {
  std::vector<Quat> turns;
  turns.reserve(chain.size());
  for (const BoneId bone : chain) turns.push_back(turn_in(pose, bone));
  return turns;
}

/// How high the hips are with straight legs, or for an animal as it stands.
double standing_height(const Figure& figure) {
  if (figure.is_quadruped) return figure.hips().y;
  return (figure.limbs[0].wrist.y + figure.limbs[1].wrist.y) / 2 + figure.leg_length();
}

}  // namespace

Imitation::Imitation(const Figure& source, const Figure& target, double floor)
    : source_(source),
      target_(target),
      floor_(floor),
      scale_(target.leg_length() / source.leg_length()) {
  for (const BoneId id : target.skeleton.subtree(target.spine.front())) {
    const Bone& bone = target.skeleton[id];
    for (const BoneId other : source.skeleton.ids()) {
      const Bone& namesake = source.skeleton[other];
      if (bone.name == namesake.name && bone.parent.valid() && namesake.parent.valid() &&
          target.skeleton[bone.parent].name == source.skeleton[namesake.parent].name)
        namesakes_.emplace_back(id, other);
    }
  }
}

double Imitation::source_lift(const Placements& pose, std::size_t leg) const {
  const Limb& limb = source_.limbs[leg];
  return std::max(lowest_height(limb.sole, pose) - limb.ground() - floor_, 0.0);
}

void Imitation::turn_trunk(Puppet& puppet, const Placements& pose) const {
  std::vector<Quat> spine = turns_in(pose, source_.spine);
  if (spine.size() > 1) spine.front() = turn_in(pose, source_.pelvis);
  puppet.turn_along(target_.spine, spine);
  if (!puppet.is_turned(target_.pelvis)) puppet.turn(target_.pelvis, spine.front());
  puppet.turn_along(target_.tail, turns_in(pose, source_.tail));
  if (source_.neck.empty() || target_.neck.empty()) return;
  std::vector<Quat> neck = turns_in(pose, source_.neck);
  puppet.turn(target_.neck.back(), neck.back());
  if (neck.size() > 1) {
    neck.pop_back();
  } else {
    neck.insert(neck.begin(), spine.back());
  }
  puppet.turn_along({target_.neck.begin(), target_.neck.end() - 1}, neck);
}

void Imitation::turn_limb(Puppet& puppet, const Placements& pose, std::size_t number) const {
  const Limb& from = source_.limbs[number];
  const Limb& to = target_.limbs[number];
  if (!from.exists() || !to.exists()) return;
  const bool is_leg = number < target_.leg_count();
  Quat upper = no_turn;
  Quat lower = no_turn;
  if (!target_.is_quadruped) {
    upper = shortest_arc(to.middle - to.root, from.middle - from.root);
    lower = shortest_arc(upper * (to.wrist - to.middle), from.wrist - from.middle) * upper;
  }
  if (from.collar.valid() && !is_leg) puppet.turn(to.collar, turn_in(pose, from.collar));
  upper = turn_in(pose, from.upper) * upper;
  if (!to.lower.valid() && !is_leg) {
    const Vec3 line = pose[from.last_long_bone()](from.wrist) - pose[from.upper](from.root);
    upper = shortest_arc(upper * (to.wrist - to.root), line) * upper;
  }
  puppet.turn(to.upper, upper);
  if (!target_.is_quadruped) puppet.turn(to.lower, turn_in(pose, from.last_long_bone()) * lower);
  // Feet rest flat on the ground, and hands rest in line with their arms.
  const Quat end = turn_in(pose, from.end.valid() ? from.end : from.last_long_bone());
  if (is_leg || to.lower.valid()) puppet.turn(to.end, is_leg ? end : end * lower);
  if (is_leg && from.toe.valid()) puppet.turn(to.toe, turn_in(pose, from.toe));
}

void Imitation::place_hips(Puppet& puppet, const Placements& pose) const {
  const auto standing = [](const Figure& figure) {
    return Vec3(figure.hips().x, standing_height(figure), figure.hips().z);
  };
  const Vec3 shift = source_.hips(pose) - standing(source_) - Vec3(0, floor_, 0);
  puppet.move_by(standing(target_) + shift * scale_ - target_.hips(puppet.placements()));
}

/// How high the hips of a figure that sits or lies are depends on its girth, and not on its legs.
/// Returns how much lower they could still go.
double Imitation::lay_down(Puppet& puppet, const Placements& pose) const {
  const double ground = source_.ground() + floor_;
  const double height = (source_.hips(pose).y - ground) / (source_.hips().y - source_.ground());
  const double upright = (turn_in(pose, source_.pelvis) * Vec3(0, 1, 0)).y;
  const double down = 1 - glm::smoothstep(0.35, 0.6, height) * glm::smoothstep(0.3, 0.7, upright);
  if (down == 0) return target_.leg_length();
  const double gap = std::max(lowest_height(source_.trunk, pose) - ground, 0.0);
  const double touch = 1 - glm::smoothstep(0.05, 0.4, gap / source_.leg_length());
  const double own_gap = lowest_height(target_.trunk, puppet.placements()) - target_.ground();
  const double wanted = std::max(std::lerp(own_gap, gap * scale_, touch), 0.0);
  puppet.move_by({0, (wanted - own_gap) * down, 0});
  return std::lerp(target_.leg_length(), wanted, down);
}

Footing Imitation::footing(const Puppet& puppet, const Placements& pose, std::size_t number) const {
  const Limb& from = source_.limbs[number];
  const Limb& to = target_.limbs[number];
  const Vec3 hip = pose[from.upper](from.root);
  const Vec3 line = pose[from.last_long_bone()](from.wrist) - hip;
  const double lift = source_lift(pose, number);
  Footing footing{.ankle = puppet.placements()[to.upper](to.root),
                  .lift = lift * scale_,
                  .grip = 1 - glm::smoothstep(0.1, 0.5, lift / from.length())};
  if (target_.is_quadruped) {
    const Quat body = turn_in(pose, source_.skeleton[from.upper].parent);
    footing.ankle +=
        line * scale_ + body * (to.wrist - to.root - (from.wrist - from.root) * scale_);
    return footing;
  }
  footing.ankle += line * (to.length() / from.length());
  // A straight leg's knee points where its thigh faces.
  const Vec3 way = unit_or_zero(line);
  const Vec3 thigh = (pose[from.upper](from.middle) - hip) / from.length();
  const Vec3 bend = thigh - way * glm::dot(thigh, way);
  const double straight = 1 - glm::smoothstep(0.0, 0.1, glm::length(bend));
  footing.knee_way = bend + turn_in(pose, from.upper) * Vec3(0, 0, 0.2 * straight);
  return footing;
}

/// Fingers, ears and the like bend as those of the same name do.
void Imitation::turn_namesakes(Puppet& puppet, const Placements& pose) const {
  for (const auto& [bone, namesake] : namesakes_) {
    const auto carries_leg = [&, id = bone](const Limb& leg) {
      return target_.skeleton.common_ancestor(id, leg.last_long_bone()) == id;
    };
    if (puppet.is_turned(bone) || std::ranges::any_of(target_.legs(), carries_leg)) continue;
    const Quat bend =
        turn_in(pose, namesake) * glm::conjugate(turn_in(pose, source_.skeleton[namesake].parent));
    puppet.turn(bone, bend * puppet.turn_of(target_.skeleton[bone].parent));
  }
}

Puppet Imitation::imitated(const Placements& pose, std::span<const Vec3> nudges) const {
  Puppet puppet(target_);
  turn_trunk(puppet, pose);
  for (std::size_t limb = 0; limb < limb_count; ++limb) turn_limb(puppet, pose, limb);
  place_hips(puppet, pose);
  const double room = lay_down(puppet, pose);
  std::vector<Footing> footings;
  footings.reserve(nudges.size());
  for (std::size_t leg = 0; leg < nudges.size(); ++leg) {
    footings.push_back(footing(puppet, pose, leg));
    footings.back().ankle += nudges[leg];
  }
  puppet.stand(footings, room);
  turn_namesakes(puppet, pose);
  return puppet;
}

}  // namespace ved::ops::retarget
