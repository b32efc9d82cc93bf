#include "ops/retarget/puppet.hpp"

#include <algorithm>
#include <cmath>

#include "ved/model/track_fitting.hpp"

namespace ved::ops::retarget {

Quat shortest_arc(const Vec3& from, const Vec3& to) {
  const Vec3 one = unit_or_zero(from);
  const Vec3 other = unit_or_zero(to);
  const double cosine = glm::dot(one, other);
  if (cosine < -1 + 1e-12) return {0, axes_facing(one)[0]};
  return glm::normalize(Quat(1 + cosine, glm::cross(one, other)));
}

Puppet::Puppet(const Figure& figure)
    : figure_(&figure),
      turns_(figure.skeleton.bones.size()),
      shifts_(turns_.size(), Vec3(0)),
      placements_(turns_.size()) {}

Quat Puppet::turn_of(BoneId bone) const { return glm::quat_cast(placements_[bone].linear); }

double Puppet::lift_of(const Limb& leg) const {
  return lowest_height(leg.sole, placements_) - leg.ground();
}

void Puppet::place(BoneId top) {
  const Bone& bone = figure_->skeleton[top];
  const Affine parent = bone.parent.valid() ? placements_[bone.parent] : Affine();
  const std::optional<Quat>& own = turns_[top];
  const Mat3 linear = own ? glm::mat3_cast(*own) : parent.linear;
  placements_[top] = {linear, parent(bone.at) + shifts_[top] - linear * bone.at};
  for (const BoneId child : bone.children) place(child);
}

void Puppet::turn(BoneId bone, const Quat& turn) {
  if (!bone.valid()) return;
  turns_[bone] = glm::normalize(turn);
  place(bone);
}

void Puppet::turn_along(const Chain& chain, std::span<const Quat> turns) {
  if (turns.empty()) return;
  for (std::size_t i = 0; i < chain.size(); ++i) {
    const double share = chain.size() > 1 ? i / (chain.size() - 1.0) : 0.5;
    const double place = share * (turns.size() - 1.0);
    const auto before = static_cast<std::size_t>(place);
    turn(chain[i],
         blended(turns[before], turns[std::min(before + 1, turns.size() - 1)], place - before));
  }
}

void Puppet::move_by(const Vec3& shift) {
  shifts_[figure_->spine.front()] += shift;
  place(figure_->spine.front());
}

void Puppet::aim(BoneId bone, const Vec3& at_rest, const Vec3& way) {
  turn(bone, shortest_arc(turn_of(bone) * at_rest, way) * turn_of(bone));
}

Vec3 Puppet::own_knee_way(std::size_t leg_number, const Vec3& leg_way) const {
  const Limb& leg = figure_->limbs[leg_number];
  const Vec3 line = unit_or_zero(leg.wrist - leg.root);
  const Vec3 bend = leg.middle - leg.root - line * glm::dot(leg.middle - leg.root, line);
  // Knees point forward and elbows back, unless an animal is clearly built the other way.
  double forward = leg_number < first_arm ? 1 : -1;
  if (figure_->is_quadruped && bend.z * forward < -0.06 * leg.length()) forward = -forward;
  const Quat body = turn_of(figure_->skeleton[leg.upper].parent);
  return shortest_arc(body * line, leg_way) * body * Vec3(0, 0, forward);
}

/// A stiff leg gets shorter by sliding into the body a little. Past that, its foot hangs lower.
void Puppet::reach_stiffly(const Limb& leg, Vec3 to_ankle) {
  const double distance = glm::length(to_ankle);
  const double length = std::clamp(distance, 0.8 * leg.length(), leg.length());
  to_ankle.y -= std::max(length - distance, 0.0);
  shifts_[leg.upper] = unit_or_zero(to_ankle) * (length - leg.length());
  aim(leg.upper, leg.wrist - leg.root, to_ankle);
}

void Puppet::reach(std::size_t leg_number, const Footing& footing) {
  const Limb& leg = figure_->limbs[leg_number];
  shifts_[leg.upper] = Vec3(0);
  place(leg.upper);
  const Vec3 to_ankle = footing.ankle - placements_[leg.upper](leg.root);
  if (!leg.lower.valid()) return reach_stiffly(leg, to_ankle);
  const Vec3 way = unit_or_zero(to_ankle);
  const double distance = std::clamp(glm::length(to_ankle), 0.05 * leg.length(), leg.length());
  const double thigh = glm::distance(leg.root, leg.middle);
  const double shin = glm::distance(leg.middle, leg.wrist);
  const double along = std::clamp(
      (distance * distance + thigh * thigh - shin * shin) / (2 * distance), -thigh, thigh);
  const Vec3 pole = footing.knee_way == Vec3(0) ? own_knee_way(leg_number, way) : footing.knee_way;
  const Vec3 knee = way * along + unit_or_zero(pole - way * glm::dot(pole, way)) *
                                      std::sqrt(thigh * thigh - along * along);
  aim(leg.upper, leg.middle - leg.root, knee);
  aim(leg.lower, leg.wrist - leg.middle, way * distance - knee);
}

double Puppet::excess_height(std::span<const Footing> footings) const {
  double excess = 0;
  for (std::size_t i = 0; i < footings.size(); ++i) {
    const Limb& leg = figure_->limbs[i];
    const Vec3 hip = placements_[figure_->skeleton[leg.upper].parent](leg.root);
    const Vec3 gap = (hip - footings[i].ankle) / leg.length();
    // Sinking does not help a leg that is stretched out along the ground.
    const double most = std::sqrt(std::max(1 - gap.x * gap.x - gap.z * gap.z, 0.5));
    const double load = 1 - glm::smoothstep(0.0, 0.1, footings[i].lift / leg.length());
    excess = std::max(excess, (gap.y - most) * leg.length() * load);
  }
  return excess;
}

void Puppet::stand(std::span<const Footing> footings, double room) {
  // How high an ankle must be depends on how the sole is tilted and skinned, so it is measured.
  constexpr int rounds = 4;
  const Puppet start = *this;
  std::vector<Footing> goals(footings.begin(), footings.end());
  for (int round = 0; round < rounds; ++round) {
    *this = start;
    move_by({0, -std::min(excess_height(goals), room), 0});
    for (std::size_t i = 0; i < goals.size(); ++i) {
      const Limb& leg = figure_->limbs[i];
      Footing& goal = goals[i];
      reach(i, goal);
      const double lift = lift_of(leg);
      if (round == 0) goal.lift = std::max(std::lerp(lift, goal.lift, goal.grip), 0.0);
      goal.ankle.y = placements_[leg.last_long_bone()](leg.wrist).y + goal.lift - lift;
    }
  }
  double depth = 0;
  for (const Limb& leg : figure_->legs()) depth = std::max(depth, -lift_of(leg));
  move_by({0, depth, 0});
}

}  // namespace ved::ops::retarget
