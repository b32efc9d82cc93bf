// The trunk and the head are what large balls near the plane of symmetry cover. What is left beside
// the leg is the arm, even if it touches the trunk all the way down. Its axis is the cheapest path
// from its far end to the neck, where the middle of a limb is cheap and the trunk is dear.
#include "ops/rig/arms.hpp"

#include <algorithm>
#include <limits>

namespace ved::ops::rigging {
namespace {

/// Negative within the trunk. A ball's middle is at most `breadth` of its radii from the plane.
Voxels trunk_of(const Body& body, double breadth, const Progress* progress) {
  std::vector<float> deepest(body.depths.size().y);
  body.depths.for_cells([&](const Cell& cell) {
    deepest[cell.y] = std::max(deepest[cell.y], body.central_depths(cell));
  });
  Voxels trunk(body.depths.size());
  trunk.for_cells([&](const Cell& cell) {
    const float depth = body.central_depths(cell);
    if (cell.x <= depth || (cell.x <= breadth * depth && depth >= 0.85 * deepest[cell.y]))
      trunk[cell] = -depth;
    if (cell.x <= body.depths(cell) / 2) trunk[cell] = -body.depths(cell);
  });
  trunk.spread_minimum(std::numeric_limits<float>::lowest(), progress);
  return trunk;
}

class ArmFinder {
 public:
  ArmFinder(const Body& body, std::span<const LegSlice> leg, double breadth,
            const Progress* progress)
      : body_(body), progress_(progress), costs_(body.depths.size()) {
    const Voxels trunk = trunk_of(body, breadth, progress);
    const double hip = leg.size() + leg.back().radius();
    Voxels limbs = body.depths;
    limbs.for_cells([&](const Cell& cell) {
      const LegSlice& slice = leg[std::min<std::size_t>(cell.y, leg.size() - 1)];
      const bool is_leg = cell.y < 0.3 * hip || (cell.y <= hip && cell.x <= slice.box.max.x + 1 &&
                                                 cell.z <= slice.box.max.z + 2);
      if (is_leg || trunk(cell) < 0) limbs[cell] = 0;
    });
    depths_ = depths_of(std::move(limbs), progress);
    costs_.for_cells([&](const Cell& cell) {
      if (depths_(cell) > 0) {
        // The balls leave slivers of the trunk, whose middles are not the middle of anything.
        const float sliver = body.central_depths(cell) > 0 ? steepness(body.depths, cell) : 0;
        costs_[cell] = 1 + 2 * std::max(steepness(depths_, cell), sliver);
      } else {
        costs_[cell] = body.depths(cell) > 0 ? 5 : 9;
      }
    });
  }

  std::optional<LimbJoints> find(const Vec3& neck) const {
    const std::optional<Cell> hand = far_end(neck);
    if (!hand) return {};
    std::vector<Vec3> path = cheapest_path(costs_, *hand, cell_at(neck), progress_);
    float thickest = 0;
    for (const Vec3& point : path) thickest = std::max(thickest, depths_(cell_at(point)));
    // A plate on the trunk, such as a shoulder pad, is no part of the arm.
    const auto is_arm = [&](const Cell& cell) {
      return is_on_axis(cell) &&
             (depths_(cell) > 0.6 * thickest || steepness(body_.depths, cell) < 0.5);
    };
    while (!path.empty() && !is_arm(cell_at(path.back()))) path.pop_back();
    if (path.size() < 3) return {};
    std::ranges::reverse(path);
    const LimbAxis axis = from_shoulder_to_tip(LimbAxis(path));
    if (axis.length() < 0.1 * body_.height) return {};

    // A stout arm has a large hand.
    const double hand_length = 3 * depths_(cell_at(axis.at(0.8))) / axis.length();
    const double guess = std::clamp(1 - hand_length, 0.68, 0.76);
    const double wrist = axis.joint_near(body_, {0.66, 0.92}, guess);
    const double radius = depths_(cell_at(axis.at(0.5)));
    const double usual = axis.corner({0.3, 0.6}, radius + 1).value_or(0.54 * wrist);
    const double elbow = axis.joint_near(body_, {0.27, 0.62}, usual);
    return LimbJoints{axis.at(0), axis.at(elbow), axis.at(wrist), axis.at(1)};
  }

 private:
  bool is_on_axis(const Cell& cell) const { return costs_(cell) < 2; }

  /// Far out and low down, whether the arm is held out or hangs.
  std::optional<Cell> far_end(const Vec3& neck) const {
    std::optional<Cell> best;
    const auto score = [&](const Cell& cell) {
      return cell.x - 0.45 * cell.y + 2.0 * std::min(depths_(cell), 2.0F);
    };
    costs_.for_cells([&](const Cell& cell) {
      if (is_on_axis(cell) && cell.y < neck.y + 0.5 * cell.x &&
          (!best || score(cell) > score(*best)))
        best = cell;
    });
    return best;
  }

  /// The middle of a limb ends a radius short of both of the limb's ends.
  LimbAxis from_shoulder_to_tip(const LimbAxis& rough) const {
    // The path's far end is a corner of the hand or a finger, which lies off the arm's line.
    const auto depth_at = [&](double share) { return depths_(cell_at(rough.at(share))); };
    const double palm = std::max({depth_at(0.8), depth_at(0.85), depth_at(0.9)});
    double end = 1;
    while (end > 0.8 && depth_at(end) < 0.8 * palm) end -= 0.02;
    const int steps = 2 + static_cast<int>(rough.length());
    std::vector<Vec3> points;
    for (int i = 0; i <= steps; ++i) {
      const double share = end * i / steps;
      points.push_back(centered(depths_, rough.at(share), rough.direction_at(share)));
    }
    const LimbAxis middle(points);
    const double radius = depths_(cell_at(middle.at(0.05)));
    const Vec3 inward = unit_or_zero(middle.at(0.05) - middle.at(0.4));
    const Vec3 outward = unit_or_zero(middle.at(0.95) - middle.at(0.6));
    const Vec3 root = advanced(depths_, points.front(), inward, 0.8 * radius, 0.1 * body_.height);
    points.insert(points.begin(), advanced(body_.depths, root, inward, 0.7 * radius, 1.3 * radius));
    const Vec3 tip = advanced(depths_, points.back(), outward, 1, 0.3 * body_.height);
    points.push_back(tip + outward * std::max(glm::dot(rough.at(1) - tip, outward), 0.0));
    return LimbAxis(points);
  }

  const Body& body_;
  const Progress* progress_;
  Voxels depths_;  ///< Without the trunk and the leg.
  Voxels costs_;
};

}  // namespace

std::optional<LimbJoints> arm_joints(const Body& body, std::span<const LegSlice> leg,
                                     const Vec3& neck, const Progress* progress) {
  // A broad trunk would swallow arms that are one slab with it.
  for (const double breadth : {2.5, 1.0}) {
    if (const auto arm = ArmFinder(body, leg, breadth, progress).find(neck)) return arm;
  }
  return {};
}

}  // namespace ved::ops::rigging
