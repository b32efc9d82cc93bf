#include <glm/trigonometric.hpp>

#include "ops/retarget/posture.hpp"
#include "ops/retarget/recorder.hpp"
#include "ved/base/portable_math.hpp"

namespace ved::ops {
namespace retarget {
namespace {

double degrees_from_hanging(double out, double down) {
  return glm::degrees(portable::atan2(out, down));
}

/// How far out an arm hangs: as it was modeled, or if that is raised, just clear of the body.
double hanging_spread(const Figure& figure, const Limb& arm, double outward) {
  const Vec3 line = arm.wrist - arm.root;
  const double modeled = degrees_from_hanging(line.x * outward, -line.y);
  if (modeled < 30) return modeled;
  double spread = 8;
  for (const FleshPoint& point : figure.trunk) {
    const Vec3 to = (point.at - arm.root) / arm.length();
    if (to.y < -0.6 && to.y > -1.3)
      spread = std::max(spread, degrees_from_hanging(to.x * outward + 0.12, -to.y));
  }
  return std::min({spread, modeled, 45.0});
}

void swing_arm(Puppet& puppet, const Figure& figure, std::size_t side, const Posture::Arm& pose) {
  const Limb& arm = figure.limbs[first_arm + side];
  if (!arm.exists()) return;
  const double outward = side == 0 ? 1 : -1;
  const double spread = hanging_spread(figure, arm, outward) + pose.spread;
  // A stiff arm points where the hand would be.
  const double swing = pose.swing + (arm.lower.valid() ? 0 : pose.elbow / 4);
  const Quat shoulder = puppet.turn_of(figure.spine.back()) * quat_of({-swing, 0, 0}) *
                        quat_of({0, 0, spread * outward});
  constexpr Vec3 down(0, -1, 0);
  const Quat upper = shortest_arc(arm.middle - arm.root, down);
  const Quat lower = shortest_arc(upper * (arm.wrist - arm.middle), down) * upper;
  puppet.turn(arm.upper, shoulder * upper);
  puppet.turn(arm.lower, shoulder * quat_of({-pose.elbow, 0, 0}) * lower);
}

/// Tilts a foot about its toe or its heel, which then stays where the flat foot would have it.
Footing set_foot(Puppet& puppet, const Figure& figure, std::size_t number, const Posture& posture) {
  const Limb& leg = figure.limbs[number];
  const Posture::Foot& foot = posture.feet[number];
  const double unit = figure.leg_length();
  const Vec3 edge(leg.wrist.x, leg.ground(),
                  foot.pitch > 0 ? leg.sole_bounds.max.z : leg.sole_bounds.min.z);
  // A large foot on a short leg would push the knee up to the chest.
  const double ease = 0.36 * unit / std::max(glm::distance(edge, leg.wrist), 0.36 * unit);
  const Quat tilt = leg.end.valid() ? quat_of({foot.pitch * ease, 0, 0}) : no_turn;
  puppet.turn(leg.end, tilt);
  const Vec3 shift((leg.root.x - leg.wrist.x) * posture.narrowing, foot.lift * unit,
                   foot.forward * unit);
  return {.ankle = edge + shift + tilt * (leg.wrist - edge), .lift = shift.y};
}

Puppet in_posture(const Figure& figure, const Posture& posture) {
  Puppet puppet(figure);
  puppet.turn_along(figure.spine, std::array{quat_of(posture.hips), quat_of(posture.chest)});
  if (!puppet.is_turned(figure.pelvis)) puppet.turn(figure.pelvis, quat_of(posture.hips));
  for (std::size_t i = 0; i < figure.neck.size(); ++i) {
    const double share = (i + 1.0) / figure.neck.size();
    puppet.turn(figure.neck[i], quat_of(blended(posture.chest, posture.head, share)));
  }
  std::array<Quat, 3> tail{};
  for (std::size_t i = 0; i < tail.size(); ++i) tail[i] = quat_of(posture.tail[i]);
  puppet.turn_along(figure.tail, tail);
  puppet.move_by(figure.hips() + posture.shift * figure.leg_length() -
                 figure.hips(puppet.placements()));

  std::vector<Footing> footings;
  for (std::size_t limb = 0; limb < limb_count; ++limb) {
    if (limb >= figure.leg_count()) {
      swing_arm(puppet, figure, limb - first_arm, posture.arms[limb - first_arm]);
      continue;
    }
    puppet.turn(figure.limbs[limb].upper, no_turn);
    footings.push_back(set_foot(puppet, figure, limb, posture));
  }
  puppet.stand(footings, figure.leg_length());
  return puppet;
}

}  // namespace
}  // namespace retarget

FigureClip built_in_clip(const Scene& scene, ObjectId preferred, BuiltInClip which,
                         Progress* progress) {
  const retarget::Figure figure = retarget::required_figure(scene, preferred, progress);
  const retarget::Choreography plan = figure.is_quadruped ? retarget::quadruped_choreography(which)
                                                          : retarget::biped_choreography(which);
  retarget::Recorder recorder(scene, figure);
  for (int step = 0; step <= plan.steps; ++step) {
    const double phase = 1.0 * step / plan.steps;
    recorder.record(plan.seconds * phase, retarget::in_posture(figure, plan.posture(phase)));
  }
  const std::string name(built_in_clip_names[static_cast<std::size_t>(which)]);
  return recorder.finished({name, plan.seconds, plan.loops}, plan.allowed_degrees, progress);
}

}  // namespace ved::ops
