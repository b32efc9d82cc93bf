#include <algorithm>
#include <cmath>

#include "ops/rig/arms.hpp"
#include "ops/rig/body_plans.hpp"

namespace ved::ops::rigging {
namespace {

/// For each layer, how far the outline reaches from the plane without a gap, seen from the front.
std::vector<double> half_widths(const Body& body) {
  const Cell size = body.depths.size();
  Voxels outline({size.x, size.y, 1});
  body.depths.for_cells([&](const Cell& cell) {
    outline[{cell.x, cell.y, 0}] += body.depths(cell);
  });
  std::vector<double> widths;
  for (int y = 0; y < size.y; ++y) {
    int x = 0;
    while (outline({x, y, 0}) > 0) ++x;
    widths.push_back(x);
  }
  return widths;
}

/// The mean of width and depth, so that a chin counts as well as the shoulders do.
std::vector<double> girths_of(const Body& body, std::vector<double> widths) {
  for (int y = 0; y < body.depths.size().y; ++y) {
    int depth = 0;
    for (int z = 0; z < body.depths.size().z; ++z) depth += body.depths({0, y, z}) > 0 ? 1 : 0;
    widths[y] = std::sqrt(widths[y] * depth / 2);
  }
  return widths;
}

struct NeckLayers {
  int base = 0;
  int head = 0;
};

/// The neck is the deepest notch in the outline that has a head above it.
NeckLayers neck_layers(const Body& body, std::span<const double> widths, int crotch) {
  const int window = static_cast<int>(0.1 * body.height);
  const auto widest = [&](int from, int to) {
    return std::ranges::max(widths.subspan(from, std::min(to, body.top()) - from + 1)) + 1e-9;
  };
  const auto notch = [&](int y) {
    const double below = widest(std::max(y - window, 0), y);
    const double above = widest(y, y + window);
    const bool has_head = widest(y + window / 2, y + window) >= 0.8 * widths[y];
    return (1 - widths[y] / below) + 0.6 * (1 - widths[y] / above) - (has_head ? 0 : 1);
  };
  const int highest = body.top() - window;
  const int lowest =
      std::min(std::max(crotch + (body.top() - crotch) / 4, body.top() * 3 / 8), highest);
  const auto merit = [&](int y) { return notch(y) + 0.3 * y / body.height; };
  int best = lowest;
  for (int y = lowest; y <= highest; ++y) {
    if (merit(y) > merit(best)) best = y;
  }
  if (notch(best) < 0.1) best = crotch + static_cast<int>(0.65 * (body.top() - crotch));
  const auto is_neck = [&](int y) { return widths[y] <= 1.15 * widths[best] + 0.5; };
  NeckLayers neck{best, best};
  const auto is_shoulder = [&](int y) {
    return widths[y] > std::min(1.3 * widths[best], 1.15 * widths[y + 1]) + 0.5;
  };
  while (neck.base > std::max(best - window, lowest) && !is_shoulder(neck.base - 1)) --neck.base;
  while (neck.head < std::min(neck.base + window, highest) && is_neck(neck.head)) ++neck.head;
  // A head that is no wider than its neck sits right on the shoulders.
  if (is_neck(neck.head)) neck.head = neck.base;
  for (const BodyPiece& piece : body.pieces) {
    const int chin = cell_at(piece.box.min).y;
    const bool is_head = piece.is_central && piece.box.max.y > chin + window &&
                         piece.box.max.x > 0.7 * widths[best] && chin > neck.head &&
                         chin <= std::min(neck.base + window, highest);
    if (is_head && neck.head == neck.base) neck = {chin, chin};
  }
  neck.base = std::min(neck.base, neck.head - static_cast<int>(0.025 * body.height) - 1);
  return neck;
}

/// The point of the plane of symmetry that is deepest in the body, at about this height.
Vec3 spine_at(const Body& body, double y) {
  double sum = 0;
  double mass = 0;
  for (int reach = 1; mass == 0 && reach < 2 * body.height; reach *= 2) {
    for (int layer = -reach; layer <= reach; ++layer) {
      for (int z = 0; z < body.depths.size().z; ++z) {
        const double depth = body.depths(cell_at({0, y + layer, z}));
        sum += z * depth * depth * depth;
        mass += depth * depth * depth;
      }
    }
  }
  return {0, y, mass > 0 ? sum / mass : body.depths.size().z / 2.0};
}

/// For a figure without arms: joints that hang beside it, and move nothing.
LimbJoints idle_arm(std::span<const double> widths, const Vec3& neck, const Vec3& hips) {
  const auto trunk = widths.subspan(std::lround(hips.y), std::lround(neck.y - hips.y) + 1);
  const auto at = [&](double share) {
    return glm::mix(neck, hips, share) + Vec3(std::ranges::max(trunk) + 3, 0, 0);
  };
  return {at(0.1), at(0.5), at(0.85), at(1)};
}

}  // namespace

BodyPlan biped_plan(const Body& body, Notes& notes, const Progress* progress) {
  const std::vector<Bounds> feet = feet_of(body);
  if (feet.empty()) fail("the model has nothing to stand on");
  if (feet.size() > 1 && std::abs(feet[0].center().z - feet[1].center().z) > 0.4 * body.height)
    fail("the model seems to stand on four legs; try rig.add kind=quadruped");
  std::vector<LegSlice> slices = leg_slices(body, feet[0]);
  const std::optional<int> trunk = layer_of_trunk(body, slices);
  const std::vector<double> widths = half_widths(body);
  const NeckLayers neck = neck_layers(body, girths_of(body, widths),
                                      trunk.value_or(static_cast<int>(0.25 * body.height)));
  const int crotch = trunk.value_or(std::max(static_cast<int>(0.45 * neck.base), 3));
  slices.resize(crotch);
  if (!trunk) {
    const LegSlice sole = slices[Body::ground + 1];
    for (LegSlice& slice : slices)
      slice = {{sole.middle.x, slice.middle.y, sole.middle.z}, sole.box};
  }

  BodyPlan plan;
  const double usual = crotch + std::min(0.6 * slices.back().radius(), 0.2 * (neck.base - crotch));
  const double hip =
      std::min(top_of_leg(body, slices.back(), usual).value_or(usual), (crotch + neck.base) / 2.0);
  plan.leg = leg_joints(body, slices, hip, false);
  const auto along_trunk = [&](double share) {
    return spine_at(body, glm::mix<double>(hip, neck.base, share));
  };
  const Vec3 crown(0, body.top(), spine_at(body, (neck.head + body.top()) / 2.0).z);
  plan.spine = {along_trunk(0.06), along_trunk(0.3),          along_trunk(0.62),
                along_trunk(1),    spine_at(body, neck.head), crown};

  const std::optional<LimbJoints> arm = arm_joints(body, slices, plan.spine[3], progress);
  if (!arm && !trunk) {
    fail(
        "found neither arms nor legs; a figure must stand upright and face +z, and any other "
        "model gets its joints from joint.add");
  }
  plan.arm = arm.value_or(idle_arm(widths, plan.spine[3], plan.spine[0]));
  if (!arm) notes.emplace_back("found no arms, so their joints hang beside the body");
  if (!trunk) notes.emplace_back("found no gap between the legs, so their joints are a guess");
  if (arm && glm::distance(plan.arm[0], plan.arm[3]) > std::max(3 * hip, 0.45 * body.height))
    notes.emplace_back(
        "the arms came out far longer than the legs; the model should stand with its legs apart");
  const double heel = plan.leg[2].z - feet[0].min.z;
  if (heel > 2 * (feet[0].max.z - plan.leg[2].z) + 1)
    notes.emplace_back(
        "the feet point backward; if the model does too, undo this and turn it to face +z");
  return plan;
}

}  // namespace ved::ops::rigging
