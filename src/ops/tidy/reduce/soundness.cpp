#include "ops/tidy/reduce/soundness.hpp"

namespace ved::ops::reduction {
namespace {

double turn_of(const Vec2& first, const Vec2& second) {
  return first.x * second.y - first.y * second.x;
}

bool is_near_side(const Vec2& point, const Vec2& from, const Vec2& to, double gap) {
  const Vec2 along = to - from;
  const double share = std::clamp(glm::dot(point - from, along) / glm::dot(along, along), 0.0, 1.0);
  const Vec2 off = point - from - along * share;
  return glm::dot(off, off) < gap * gap;
}

}  // namespace

Vec3 normal_of(const Polyhedron& shape, const Facet& facet, std::span<const Vec3> points) {
  Vec3 area = area_vector(points);
  if (facet.straddles) area[index_of(shape.fold.axis)] = 0;
  return unit_or_zero(area);
}

/// A facet that straddles the seam is laid out with its image.
void Inspector::lay_flat(const Facet& facet, std::span<const Vec3> points, const Vec3& normal) {
  const Vec3 right = facet.straddles ? unit_vector(shape_.fold.axis) : axes_facing(normal)[0];
  const Vec3 up = glm::cross(normal, right);
  flat_.clear();
  for (const Vec3& point : points)
    flat_.emplace_back(glm::dot(point - points[0], right), glm::dot(point - points[0], up));
  if (!facet.straddles || !convex_) return;
  const auto on_seam = [&](VertexId id) { return shape_.vertices[id].on_seam; };
  std::size_t start = 0;
  while (!on_seam(facet.corners[start]) || on_seam(after(facet.corners, start))) ++start;
  std::rotate(flat_.begin(), flat_.begin() + static_cast<std::ptrdiff_t>(start), flat_.end());
  flat_.resize(flat_.size() - std::ranges::count_if(facet.corners, on_seam) + 2);
  for (std::size_t i = flat_.size() - 2; i > 0; --i)
    flat_.emplace_back(2 * flat_[0].x - flat_[i].x, flat_[i].y);
}

bool Inspector::touches_itself(double gap) const {
  const std::size_t count = flat_.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2& a = flat_[i];
    const Vec2& b = flat_[(i + 1) % count];
    const Vec2 low = glm::min(a, b) - gap;
    const Vec2 high = glm::max(a, b) + gap;
    for (std::size_t k = i + 2; k < count - (i == 0 ? 1 : 0); ++k) {
      const Vec2& c = flat_[k];
      const Vec2& d = flat_[k + 1 == count ? 0 : k + 1];
      if (std::max(c.x, d.x) < low.x || std::min(c.x, d.x) > high.x || std::max(c.y, d.y) < low.y ||
          std::min(c.y, d.y) > high.y)
        continue;
      if ((turn_of(b - a, c - a) * turn_of(b - a, d - a) < 0 &&
           turn_of(d - c, a - c) * turn_of(d - c, b - c) < 0) ||
          is_near_side(a, c, d, gap) || is_near_side(b, c, d, gap) || is_near_side(c, a, b, gap) ||
          is_near_side(d, a, b, gap))
        return true;
    }
  }
  return false;
}

bool Inspector::is_sound(const Facet& facet, std::span<const Vec3> points, const Vec3& facing) {
  constexpr double least_cosine = 0.2;
  // Beside its perimeter, so that no rounding in a file takes its area away.
  constexpr double least_width = 1e-4;
  const Body& body = shape_.bodies[facet.body];
  const Vec3 normal = normal_of(shape_, facet, points);
  if (glm::dot(normal, facing) < (facet.square ? 1 - 1e-8 : least_cosine) ||
      (body.faces_up && normal.y <= 0.01))
    return false;
  if (body.seam) {
    // Only a vertex of the seam may reach it, and a facet in it would cover its own image.
    const int axis = index_of(body.seam->axis);
    bool is_beside = false;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Vertex& vertex = shape_.vertices[facet.corners[i]];
      if (vertex.on_seam) continue;
      if ((points[i][axis] - body.seam->at) * (vertex.at[axis] - body.seam->at) <= 0) return false;
      if (body.twin.valid() && points[i][axis] <= body.seam->at) return false;
      is_beside = true;
    }
    if (!is_beside) return false;
  }

  lay_flat(facet, points, normal);
  const std::size_t count = flat_.size();
  double perimeter = 0;
  double shortest = std::numeric_limits<double>::infinity();
  double area = 0;
  bool is_dented = false;
  int swings = 0;
  Vec2 in = flat_[0] - flat_.back();
  double in_length = glm::length(in);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 out = flat_[i + 1 == count ? 0 : i + 1] - flat_[i];
    const double length = glm::length(out);
    perimeter += length;
    shortest = std::min(shortest, length);
    area += turn_of(flat_[i], out) / 2;
    const double turn = turn_of(in, out);
    is_dented = is_dented || turn < -1e-10 * in_length * length ||
                (turn < 1e-6 * in_length * length && glm::dot(in, out) < 0);
    swings += static_cast<int>(in.x <= 0 && out.x > 0);
    in = out;
    in_length = length;
  }
  const double gap = least_width * perimeter;
  if (area <= gap * perimeter / 4 || shortest <= gap / 10) return false;
  if (!is_dented && swings <= 1) return true;
  return !(convex_ && is_dented) && !touches_itself(gap);
}

}  // namespace ved::ops::reduction
