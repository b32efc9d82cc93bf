#include "ops/rig/limb_axis.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "ved/geometry/nearest.hpp"

namespace ved::ops::rigging {

LimbAxis::LimbAxis(std::vector<Vec3> points) : points_(std::move(points)), distances_{0} {
  for (int round = 0; round < 3; ++round) {
    const std::vector<Vec3> old = points_;
    for (std::size_t i = 1; i + 1 < old.size(); ++i) {
      const bool is_dense = glm::distance(old[i - 1], old[i + 1]) < 5;
      if (is_dense) points_[i] = (old[i - 1] + old[i] + old[i + 1]) / 3.0;
    }
  }
  for (std::size_t i = 1; i < points_.size(); ++i)
    distances_.push_back(length() + std::max(glm::distance(points_[i - 1], points_[i]), 1e-9));
}

Vec3 LimbAxis::at(double share) const {
  const double distance = std::clamp(share, 0.0, 1.0) * length();
  const std::size_t next =
      std::lower_bound(distances_.begin() + 1, distances_.end() - 1, distance) - distances_.begin();
  return glm::mix(points_[next - 1], points_[next],
                  (distance - distances_[next - 1]) / (distances_[next] - distances_[next - 1]));
}

Vec3 LimbAxis::direction_at(double share) const {
  const Vec3 direction = unit_or_zero(at(share + 0.15) - at(share - 0.15));
  return direction == Vec3(0) ? Vec3(0, -1, 0) : direction;
}

double LimbAxis::share_of(const Vec3& point) const {
  double least = std::numeric_limits<double>::infinity();
  double distance = 0;
  for (std::size_t i = 1; i < points_.size(); ++i) {
    const Vec3 nearest = nearest_on_segment(points_[i - 1], points_[i], point);
    if (glm::distance(nearest, point) >= least) continue;
    least = glm::distance(nearest, point);
    distance = distances_[i - 1] + glm::distance(points_[i - 1], nearest);
  }
  return distance / length();
}

std::optional<double> LimbAxis::corner(Stretch within, double slack) const {
  constexpr int steps = 50;
  double most = std::max(0.1 * length(), slack);
  double best = -1;
  for (int i = 1; i < steps; ++i) {
    const Vec3 point = at(1.0 * i / steps);
    const double bow = glm::distance(point, nearest_on_segment(at(0), at(1), point));
    if (bow <= most) continue;
    most = bow;
    best = 1.0 * i / steps;
  }
  return best >= within.from && best <= within.to ? std::optional(best) : std::nullopt;
}

std::optional<double> LimbAxis::seam(const Body& body, Stretch within, double usual) const {
  std::vector<Stretch> stretches;
  for (const BodyPiece& piece : body.pieces) {
    const Vec3 middle = piece.box.center();
    if (!contains(piece.box, at(share_of(middle)))) continue;
    Stretch stretch{1, 0};
    const std::size_t stride = 1 + piece.points.size() / 500;
    for (std::size_t i = 0; i < piece.points.size(); i += stride) {
      const double share = share_of(piece.points[i]);
      stretch = {std::min(stretch.from, share), std::max(stretch.to, share)};
    }
    if (stretch.to - stretch.from > 0.06) stretches.push_back(stretch);
  }
  std::optional<double> best;
  for (const Stretch& inner : stretches) {
    for (const Stretch& outer : stretches) {
      const double share = (inner.to + outer.from) / 2;
      const bool meet =
          inner.from < outer.from && inner.to < outer.to && std::abs(inner.to - outer.from) < 0.25;
      if (meet && share >= within.from && share <= within.to &&
          (!best || std::abs(share - usual) < std::abs(*best - usual)))
        best = share;
    }
  }
  return best;
}

double LimbAxis::joint_near(const Body& body, Stretch within, double usual) const {
  if (const std::optional<double> found = seam(body, within, usual)) return *found;
  const Vec3 place = at(usual);
  const double reach = 2 * body.depths(cell_at(place));
  double leeway = 0.12;
  double best = usual;
  for (const BodyPiece& piece : body.pieces) {
    if (!contains(piece.box, place)) continue;
    for (const Vec3& point : piece.points) {
      if (glm::distance(point, place) > reach + leeway * length()) continue;
      const double share = share_of(point);
      if (std::abs(share - usual) >= leeway || share < within.from || share > within.to ||
          glm::distance(point, at(share)) > reach)
        continue;
      leeway = std::abs(share - usual);
      best = share;
    }
  }
  return best;
}

Vec3 advanced(const Voxels& depths, Vec3 point, const Vec3& direction, double depth, double limit) {
  constexpr double step = 0.25;
  for (int left = static_cast<int>(limit / step); left > 0; --left) {
    if (depths(cell_at(point + direction * step)) < depth) break;
    point += direction * step;
  }
  return point;
}

Vec3 centered(const Voxels& depths, Vec3 point, const Vec3& direction) {
  if (depths(cell_at(point)) == 0) return point;
  const Mat3 axes = axes_facing(direction);
  for (const int axis : {0, 1, 0}) {
    const double limit = 3 * depths(cell_at(point)) + 3;
    const Vec3 one = advanced(depths, point, axes[axis], 1, limit);
    const Vec3 other = advanced(depths, point, -axes[axis], 1, limit);
    if (std::max(glm::distance(one, point), glm::distance(other, point)) < limit - 1)
      point = (one + other) / 2.0;
  }
  return point;
}

}  // namespace ved::ops::rigging
