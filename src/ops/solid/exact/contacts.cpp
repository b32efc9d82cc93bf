#include "ops/solid/exact/contacts.hpp"

#include <bit>
#include <optional>

// Two triangles in different planes share at most a segment. Each of its ends is a corner of one,
// or a place where a side of one passes through the other.

namespace ved::ops {
namespace {

constexpr unsigned sides_at_corner(int corner) { return 1U << corner | 1U << (corner + 2) % 3; }

/// The corner where two sides meet, or -1 for fewer sides.
int corner_between(unsigned sides) {
  for (int corner = 0; corner < 3; ++corner) {
    if (sides == sides_at_corner(corner)) return corner;
  }
  return -1;
}

/// The sides on which `sign(side)` is zero. Nothing if it differs among the others.
template <class Sign>
std::optional<unsigned> sides_touched(const Sign& sign) {
  unsigned sides = 0;
  int seen = 0;
  for (int side = 0; side < 3; ++side) {
    const int own = sign(side, (side + 1) % 3);
    if (own * seen < 0) return {};
    own == 0 ? sides |= 1U << side : seen = own;
  }
  return sides;
}

std::optional<unsigned> place_in(const ExactPoints& points, const Triangle& triangle, int axis,
                                 DotId dot) {
  return sides_touched(
      [&](int from, int to) { return points.turn(axis, triangle[from], triangle[to], dot); });
}

/// Where a triangle's corners are, from a plane.
struct CornerHeights {
  CornerHeights(const ExactPoints& points, const Triangle& triangle, const LatticePlane& plane) {
    constexpr int rounding_steps = 128;
    const Wide rounding = rounding_steps * magnitude(plane.normal[plane.axis()]);
    for (int corner = 0; corner < 3; ++corner) {
      const Wide height = plane.height(points.dot(triangle[corner]));
      signs[corner] = sign_of(height);
      near = near && magnitude(height) <= rounding;
    }
  }

  bool clear() const { return std::abs(signs[0] + signs[1] + signs[2]) == 3; }
  auto zeros() const { return std::ranges::count(signs, 0); }

  std::array<int, 3> signs{};
  bool near = true;
};

}  // namespace

bool are_flush(const ExactPoints& points, const Triangle& one, const Triangle& other) {
  const LatticePlane first = points.plane(one);
  const LatticePlane second = points.plane(other);
  // A sliver is near many planes that it does not run along.
  return (CornerHeights(points, one, second).near || CornerHeights(points, other, first).near) &&
         glm::length(glm::cross(first.unit_normal(), second.unit_normal())) < 1e-5;
}

bool ContactFinder::meet(TriangleId first, TriangleId second, Flush flush) {
  const Triangle& one = triangles_[first];
  const Triangle& other = triangles_[second];
  const LatticePlane first_plane = points_.plane(one);
  const LatticePlane second_plane = points_.plane(other);
  const CornerHeights of_first(points_, one, second_plane);
  const CornerHeights of_second(points_, other, first_plane);
  const bool is_rounded = flush == Flush::but_for_rounding && of_first.zeros() < 3 &&
                          (of_first.near || of_second.near) && are_flush(points_, one, other);
  if (!is_rounded && (of_first.clear() || of_second.clear())) return false;

  const std::size_t before = contacts_.size();
  if (is_rounded || of_first.zeros() == 3) {
    for (int side = 0; side < 3; ++side) {
      clip(first, side, second, is_rounded ? flush : Flush::exactly);
      clip(second, side, first, is_rounded ? flush : Flush::exactly);
    }
  } else {
    hits_.clear();
    pierce(second, of_second.signs, first, first_plane);
    // What lies on the first one's border is found from there, unless a whole side is in the plane.
    std::erase_if(hits_, [&](const Hit& hit) {
      return std::popcount(hit.sides[1]) >= (of_first.zeros() == 2 ? 2 : 1);
    });
    for (Hit& hit : hits_) std::swap(hit.sides[0], hit.sides[1]);
    pierce(first, of_first.signs, second, second_plane);
    for (int i = 0; i < 2 && !hits_.empty(); ++i) {
      contacts_.push_back({.triangle = i == 0 ? first : second,
                           .other = i == 0 ? second : first,
                           .ends = {Spot{hits_.front().point, hits_.front().sides[i]},
                                    Spot{hits_.back().point, hits_.back().sides[i]}}});
    }
  }

  const auto is_shared = [&](DotId dot) {
    return std::ranges::count(one, dot) > 0 && std::ranges::count(other, dot) > 0;
  };
  const auto joins_shared = [&](const Contact& contact) {
    return is_shared(contact.ends[0].point) && is_shared(contact.ends[1].point);
  };
  if (std::all_of(contacts_.begin() + before, contacts_.end(), joins_shared) &&
      !std::ranges::all_of(one, is_shared))
    contacts_.resize(before);
  return is_rounded && contacts_.size() > before;
}

void ContactFinder::pierce(TriangleId id, const Signs& signs, TriangleId target,
                           const LatticePlane& plane) {
  const Triangle& corners = triangles_[target];
  for (int i = 0; i < 3; ++i) {
    const DotId from = triangles_[id][i];
    const DotId to = triangles_[id][(i + 1) % 3];
    if (signs[i] == 0) {
      if (const auto sides = place_in(points_, corners, plane.axis(), from))
        hits_.push_back({from, {sides_at_corner(i), *sides}});
    } else if (signs[i] == -signs[(i + 1) % 3]) {
      const auto sides = sides_touched([&](int a, int b) {
        return sign_of(points_.plane({from, to, corners[a]}).height(points_.dot(corners[b])));
      });
      if (!sides) continue;
      hits_.push_back(
          {crossing_of(Edge::between(from, to), target, *sides, plane), {1U << i, *sides}});
    }
  }
}

DotId ContactFinder::add_crossing(Edge edge, const Triangle& other, const LatticePlane& plane) {
  crossings_.push_back({points_.add_crossing(edge, plane), edge, other});
  return crossings_.back().point;
}

DotId ContactFinder::crossing_of(Edge edge, TriangleId target, unsigned sides,
                                 const LatticePlane& plane) {
  const Triangle& corners = triangles_[target];
  if (const int corner = corner_between(sides); corner >= 0) return corners[corner];
  Triangle crossed = corners;
  Key key{edge.key(), ~std::uint64_t{target}};
  if (sides != 0) {
    const int side = std::countr_zero(sides);
    const Edge other = Edge::between(corners[side], corners[(side + 1) % 3]);
    crossed = {other.a, other.b, other.a};
    key = {std::min(edge, other).key(), std::max(edge, other).key()};
  }
  const auto [known, is_new] = known_.try_emplace(key);
  if (is_new) known->second = add_crossing(edge, crossed, plane);
  return known->second;
}

void ContactFinder::clip(TriangleId other, int side, TriangleId triangle, Flush flush) {
  const Triangle& corners = triangles_[triangle];
  const DotId from = triangles_[other][side];
  const DotId to = triangles_[other][(side + 1) % 3];
  const int axis = points_.plane(corners).axis();
  Contact contact{triangle, other, side};
  const auto note = [&](DotId point, unsigned sides) {
    contact.ends[1] = {point, sides};
    if (!contact.ends[0].point.valid()) contact.ends[0] = contact.ends[1];
  };
  for (const DotId end : {from, to}) {
    if (const auto sides = place_in(points_, corners, axis, end)) note(end, *sides);
  }
  for (int i = 0; i < 3; ++i) {
    const DotId a = corners[i];
    const DotId b = corners[(i + 1) % 3];
    const int turn = points_.turn(axis, from, to, a);
    if (turn == 0) {
      const Vec3 place = points_.rough(a);
      if (glm::dot(points_.rough(from) - place, points_.rough(to) - place) < 0)
        note(a, sides_at_corner(i));
    } else if (turn == -points_.turn(axis, from, to, b) &&
               points_.turn(axis, a, b, from) * points_.turn(axis, a, b, to) < 0) {
      const LatticePlane wall = wall_along(axis, points_.dot(a), points_.dot(b));
      const Edge edge = Edge::between(from, to);
      // Edges that pass each other cross in another point for each triangle.
      note(flush == Flush::exactly ? crossing_of(edge, triangle, 1U << i, wall)
                                   : add_crossing(edge, {a, b, a}, wall),
           1U << i);
    }
  }
  if (contact.ends[0].point.valid()) contacts_.push_back(contact);
}

}  // namespace ved::ops
