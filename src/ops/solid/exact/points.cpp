#include "ops/solid/exact/points.hpp"

namespace ved::ops {

DotId ExactPoints::add_crossing(Edge edge, const LatticePlane& plane) {
  const Wide first = magnitude(plane.height(dots_[edge.a]));
  const Wide second = magnitude(plane.height(dots_[edge.b]));
  const double share = static_cast<double>(first) / static_cast<double>(first + second);
  made_.push_back({rough(edge.a) + (rough(edge.b) - rough(edge.a)) * share, edge, {first, second}});
  return DotId(size() - 1);
}

DotId ExactPoints::add_meeting(const std::array<LatticePlane, 3>& planes) {
  // Cramer's rule.
  RationalPoint point;
  for (int i = 0; i < 3; ++i) {
    const auto& second = planes[(i + 1) % 3].normal;
    const auto& third = planes[(i + 2) % 3].normal;
    for (int axis = 0; axis < 3; ++axis) {
      const int right = (axis + 1) % 3;
      const int up = (axis + 2) % 3;
      const BigInt minor = BigInt(second[right]) * third[up] - BigInt(second[up]) * third[right];
      point.scaled[axis] = point.scaled[axis] - minor * planes[i].height({0, 0, 0});
      if (i == 0) point.weight = point.weight + minor * planes[0].normal[axis];
    }
  }
  if (point.weight.sign() < 0)
    point = {{-point.scaled[0], -point.scaled[1], -point.scaled[2]}, -point.weight};
  const Vec3 scaled(point.scaled[0].rounded(), point.scaled[1].rounded(),
                    point.scaled[2].rounded());
  made_.push_back({.rough = scaled / point.weight.rounded(), .meeting = meetings_.size()});
  meetings_.push_back(point);
  return DotId(size() - 1);
}

RationalPoint ExactPoints::exact(DotId id) const {
  if (id < dots_.size()) return {{dots_[id].x, dots_[id].y, dots_[id].z}, 1};
  const Made& made = made_[id - dots_.size()];
  if (!made.edge.a.valid()) return meetings_[made.meeting];
  const auto scaled = [&](int axis) {
    return BigInt(made.heights[1]) * dots_[made.edge.a][axis] +
           BigInt(made.heights[0]) * dots_[made.edge.b][axis];
  };
  return {{scaled(0), scaled(1), scaled(2)}, made.heights[0] + made.heights[1]};
}

int ExactPoints::turn(int axis, DotId a, DotId b, DotId c) const {
  if (std::max({a, b, c}) < dots_.size())
    return sign_of(area_along(axis, dots_[a], dots_[b], dots_[c]));
  const int right = (axis + 1) % 3;
  const int up = (axis + 2) % 3;
  const Vec3 first = rough(b) - rough(a);
  const Vec3 second = rough(c) - rough(a);
  const double area = first[right] * second[up] - first[up] * second[right];
  // Each difference is off by under 1/50, and rounding a product adds under 1/2000 of a factor.
  const Vec3 lengths = glm::abs(first) + glm::abs(second);
  if (std::abs(area) > (lengths[right] + lengths[up] + 1) / 32) return area > 0 ? 1 : -1;

  const std::array points{exact(a), exact(b), exact(c)};
  BigInt sum;
  for (int i = 0; i < 3; ++i) {
    const auto& from = points[(i + 1) % 3].scaled;
    const auto& to = points[(i + 2) % 3].scaled;
    sum = sum + points[i].weight * (from[right] * to[up] - from[up] * to[right]);
  }
  return sum.sign();
}

int Centroid::side_of(const LatticePlane& plane) const {
  const Vec3 normal = plane.rough_normal();
  const double rough_height = glm::dot(normal, rough_ - Vec3(plane.point));
  if (std::abs(rough_height) > glm::dot(glm::abs(normal), Vec3(1.0 / 32)))
    return rough_height > 0 ? 1 : -1;

  // The sum of the corners' heights, over a common denominator.
  BigInt sum;
  BigInt denominator = 1;
  for (const DotId corner : corners_) {
    const auto [scaled, weight] = points_.exact(corner);
    BigInt height = weight * plane.height({0, 0, 0});
    for (int axis = 0; axis < 3; ++axis) height = height + scaled[axis] * plane.normal[axis];
    sum = sum * weight + height * denominator;
    denominator = denominator * weight;
  }
  return sum.sign();
}

}  // namespace ved::ops
