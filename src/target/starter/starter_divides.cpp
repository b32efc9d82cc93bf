#include "target/starter/starter_divides.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "ved/base/sorted_unique.hpp"
#include "ved/geometry/polygon.hpp"

namespace ved {
namespace {

/// A part in one pose.
struct PosedStarterPart {
  std::vector<Vec3> dots;
  std::vector<Vec3> normals;  ///< Of its largest faces.

  /// The least and the most that it reaches in a direction.
  Vec2 extent(const Vec3& way) const {
    Vec2 reach(glm::dot(dots[0], way));
    for (const Vec3& dot : dots)
      reach = {std::min(reach.x, glm::dot(dot, way)), std::max(reach.y, glm::dot(dot, way))};
    return reach;
  }
};

std::vector<PosedStarterPart> posed_starter_parts(const StarterModel& model, std::size_t frame) {
  constexpr std::size_t most_faces = 24;
  const std::vector<Vec3> dots = model.posed_dots(frame);
  std::vector<PosedStarterPart> parts;
  for (const StarterPart& part : model.parts) {
    PosedStarterPart& posed = parts.emplace_back();
    std::vector<DotId> used;
    for (std::size_t i = 0; i < part.polygon_count; ++i) {
      const std::vector<DotId>& corners = model.polygons[part.first_polygon + i].corners;
      used.insert(used.end(), corners.begin(), corners.end());
      posed.normals.push_back(area_vector({dots, corners}));
    }
    for (const DotId dot : sorted_unique(std::move(used))) posed.dots.push_back(dots[dot]);
    std::ranges::stable_sort(posed.normals, {},
                             [](const Vec3& area) { return -glm::dot(area, area); });
    posed.normals.resize(std::min(posed.normals.size(), most_faces));
    for (Vec3& normal : posed.normals) normal = unit_or_zero(normal);
  }
  return parts;
}

struct PartSplit {
  StarterPlane plane;
  double overlap = std::numeric_limits<double>::infinity();  ///< Negative for a gap.
  std::vector<std::size_t> back, front;

  /// How far a part is on the wrong side of the plane.
  double trespass(const std::vector<PosedStarterPart>& parts) const {
    double most = 0;
    for (const std::size_t i : back)
      most = std::max(most, parts[i].extent(plane.normal).y - plane.distance);
    for (const std::size_t i : front)
      most = std::max(most, plane.distance - parts[i].extent(plane.normal).x);
    return most;
  }
};

/// Finds the planes for one pose.
class StarterDivider {
 public:
  explicit StarterDivider(const std::vector<PosedStarterPart>& parts) {
    for (const Vec3& axis : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)})
      add_direction(axis, parts);
    // Every part offers its largest face before any offers its second.
    for (std::size_t rank = 0; rank < most_directions; ++rank) {
      for (const PosedStarterPart& part : parts) {
        if (rank < part.normals.size()) add_direction(part.normals[rank], parts);
      }
    }
    std::vector<std::size_t> all(parts.size());
    std::iota(all.begin(), all.end(), 0);
    add_divides(all);
  }

  std::vector<StarterDivide> divides;
  std::vector<PartSplit> splits;  ///< One for each divide.

 private:
  static constexpr std::size_t most_directions = 128;

  struct Direction {
    Vec3 normal;
    std::vector<Vec2> extents;
  };

  void add_direction(const Vec3& normal, const std::vector<PosedStarterPart>& parts) {
    const auto is_alike = [&](const Direction& known) {
      return std::abs(glm::dot(known.normal, normal)) > 0.9999;
    };
    if (normal == Vec3(0) || directions_.size() == most_directions ||
        std::ranges::any_of(directions_, is_alike))
      return;
    Direction& direction = directions_.emplace_back(Direction{.normal = normal});
    for (const PosedStarterPart& part : parts) direction.extents.push_back(part.extent(normal));
  }

  /// Parts may cross, or wrap around each other, and leave no gap. Then the least overlap does
  /// least harm.
  PartSplit best_split(std::vector<std::size_t> group) const {
    PartSplit best;
    for (const Direction& way : directions_) {
      const std::vector<Vec2>& reach = way.extents;
      std::ranges::stable_sort(group, {}, [&](std::size_t i) { return reach[i].x + reach[i].y; });
      std::vector<double> lowest(group.size(), reach[group.back()].x);
      for (std::size_t i = group.size() - 1; i-- > 0;)
        lowest[i] = std::min(lowest[i + 1], reach[group[i]].x);
      double highest = reach[group[0]].y;
      for (std::size_t i = 1; i < group.size(); ++i) {
        if (highest - lowest[i] < best.overlap) {
          best = {{way.normal, (highest + lowest[i]) / 2},
                  highest - lowest[i],
                  {group.begin(), group.begin() + i},
                  {group.begin() + i, group.end()}};
        }
        highest = std::max(highest, reach[group[i]].y);
      }
    }
    return best;
  }

  int add_divides(const std::vector<std::size_t>& group) {
    if (group.size() == 1) return ~static_cast<int>(group[0]);
    const int number = static_cast<int>(divides.size());
    const PartSplit split = splits.emplace_back(best_split(group));
    divides.emplace_back();
    const int front = add_divides(split.front);
    const int back = add_divides(split.back);
    divides[number] = {split.plane, front, back};
    return number;
  }

  std::vector<Direction> directions_;
};

}  // namespace

std::vector<PartOrder> part_orders(const StarterModel& model, const StarterClip& clip,
                                   Progress* progress) {
  constexpr double unseen_trespass = 6;
  std::vector<PartOrder> orders;
  std::vector<PartSplit> splits;
  for (std::size_t frame = 0; frame < clip.frames; ++frame) {
    stop_if_canceled(progress);
    const auto parts = posed_starter_parts(model, clip.first_frame + frame);
    const auto still_serves = [&](const PartSplit& split) {
      return std::abs(split.trespass(parts) - std::max(split.overlap / 2, 0.0)) < unseen_trespass;
    };
    if (frame > 0 && std::ranges::all_of(splits, still_serves)) continue;
    StarterDivider divider(parts);
    orders.push_back({frame, std::move(divider.divides)});
    splits = std::move(divider.splits);
  }
  return orders;
}

}  // namespace ved
