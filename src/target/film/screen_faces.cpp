#include "target/film/screen_faces.hpp"

#include <algorithm>

#include "ved/geometry/box_tree.hpp"
#include "ved/geometry/convex_overlap.hpp"
#include "ved/geometry/polygon.hpp"

// On the screen, 1 / depth changes evenly over a face. So the place where another face is nearer is
// convex: that face, cut by the line on which the two are equally far. Taking a convex place out of
// a convex piece leaves one convex piece beyond each of its sides.

namespace ved {
namespace {

/// In square pixels. Anything smaller is rounding error.
constexpr double least_screen_area = 1e-7;

std::array<Plane, 5> planes_around(const ScreenLens& lens) {
  const double wide = lens.size.width / 2.0, high = lens.size.height / 2.0;
  const auto side = [](const Vec3& normal) { return Plane{Vec3(0), glm::normalize(normal)}; };
  return {Plane{{0, 0, -lens.near}, {0, 0, -1}}, side({lens.focal, 0, -wide}),
          side({-lens.focal, 0, -wide}), side({0, lens.focal, -high}),
          side({0, -lens.focal, -high})};
}

/// A number that changes evenly over the screen.
struct ScreenSlope {
  Vec3 origin{0};
  Vec2 gradient{0};

  double operator()(const Vec3& point) const {
    return origin.z + glm::dot(gradient, Vec2(point) - Vec2(origin));
  }
};

ScreenSlope nearness_of(std::span<const Vec3> corners) {
  const Vec3 normal = area_vector(corners);
  return {corners[0], -Vec2(normal) / normal.z};
}

/// For each side, how far inside it a point is. A side that has no length has no direction either.
std::vector<ScreenSlope> sides_of(std::span<const Vec3> corners) {
  constexpr double shortest = 1e-6;
  std::vector<ScreenSlope> sides;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 way(corners[(i + 1) % corners.size()] - corners[i]);
    if (glm::length(way) > shortest)
      sides.push_back({{Vec2(corners[i]), 0}, Vec2(way.y, -way.x) / glm::length(way)});
  }
  return sides;
}

/// Empty if they only touch.
std::vector<Vec3> part_within(std::span<const Vec3> outline, std::span<const ScreenSlope> sides) {
  constexpr double touching = 1e-7;
  for (const ScreenSlope& side : sides) {
    if (std::ranges::all_of(outline, [&](const Vec3& corner) { return side(corner) < touching; }))
      return {};
  }
  std::vector<Vec3> part(outline.begin(), outline.end());
  for (const ScreenSlope& side : sides) part = clipped_outline(part, side);
  return screen_area(part) > least_screen_area ? part : std::vector<Vec3>();
}

void take_out_of_pieces(std::vector<std::vector<Vec3>>& pieces, std::span<const ScreenSlope> hole) {
  for (std::size_t i = pieces.size(); i-- > 0;) {
    if (part_within(pieces[i], hole).empty()) continue;
    std::swap(pieces[i], pieces.back());
    std::vector<Vec3> rest = std::move(pieces.back());
    pieces.pop_back();
    for (const ScreenSlope& side : hole) {
      std::vector<Vec3> beyond = clipped_outline(rest, [&](const Vec3& at) { return -side(at); });
      if (screen_area(beyond) > least_screen_area) pieces.push_back(std::move(beyond));
      rest = clipped_outline(rest, side);
    }
  }
}

class HiddenSurfaceCutter {
 public:
  explicit HiddenSurfaceCutter(std::span<const ScreenFace> faces) : faces_(faces) {
    for (const ScreenFace& face : faces) {
      Bounds& box = boxes_.emplace_back();
      for (const Vec3& corner : face.corners) box.add(corner);
      nearness_.push_back(nearness_of(face.corners));
      sides_.push_back(sides_of(face.corners));
    }
  }

  std::vector<ScreenFace> visible() const {
    const BoxTree tree(boxes_);
    std::vector<ScreenFace> shown;
    for (std::size_t i = 0; i < faces_.size(); ++i) {
      Bounds ahead = boxes_[i];
      ahead.min.z *= 1 - 2 * same_depth;
      ahead.max.z = std::numeric_limits<double>::infinity();
      std::vector<std::uint32_t> others;
      tree.near(ahead, [&](std::uint32_t other) { others.push_back(other); });
      std::ranges::sort(others);
      std::vector<std::vector<Vec3>> pieces{faces_[i].corners};
      for (const std::uint32_t other : others) {
        if (other != i && !pieces.empty()) hide_behind(i, other, pieces);
      }
      for (std::vector<Vec3>& piece : pieces) shown.push_back({std::move(piece), faces_[i].color});
    }
    return shown;
  }

 private:
  static constexpr double same_depth = 1e-5;  ///< As a share of the depth.

  void hide_behind(std::size_t face, std::size_t other,
                   std::vector<std::vector<Vec3>>& pieces) const {
    const std::vector<Vec3> shared = part_within(faces_[face].corners, sides_[other]);
    if (shared.empty()) return;
    const auto lead = [&](const Vec3& at) { return nearness_[other](at) - nearness_[face](at); };
    const auto leads = [&](const Vec3& at) { return lead(at) > same_depth * at.z; };
    const auto lags = [&](const Vec3& at) { return lead(at) < -same_depth * at.z; };
    const bool is_ahead = std::ranges::any_of(shared, leads);
    const bool is_behind = std::ranges::any_of(shared, lags);
    if (!is_ahead && (is_behind || other < face)) return;
    std::vector<ScreenSlope> hole = sides_[other];
    if (is_behind) {
      const Vec2 gradient = nearness_[other].gradient - nearness_[face].gradient;
      const double steepness = glm::length(gradient);
      hole.push_back({{Vec2(shared[0]), lead(shared[0]) / steepness}, gradient / steepness});
    }
    take_out_of_pieces(pieces, hole);
  }

  std::span<const ScreenFace> faces_;
  std::vector<Bounds> boxes_;
  std::vector<ScreenSlope> nearness_;
  std::vector<std::vector<ScreenSlope>> sides_;
};

}  // namespace

double ScreenLens::distance_inside(const Vec3& point) const {
  double least = std::numeric_limits<double>::infinity();
  for (const Plane& plane : planes_around(*this)) least = std::min(least, plane.distance_to(point));
  return least;
}

std::vector<Vec3> ScreenLens::on_screen(std::vector<Vec3> outline) const {
  for (const Plane& plane : planes_around(*this))
    outline = clipped_outline(outline, [&](const Vec3& at) { return plane.distance_to(at); });
  for (Vec3& corner : outline) {
    const double nearness = -1 / corner.z;
    corner = {size.width / 2.0 + corner.x * focal * nearness,
              size.height / 2.0 - corner.y * focal * nearness, nearness};
  }
  return outline;
}

double screen_area(std::span<const Vec3> outline) { return -area_vector(outline).z; }

std::vector<ScreenFace> visible_pieces(std::span<const ScreenFace> faces) {
  return HiddenSurfaceCutter(faces).visible();
}

}  // namespace ved
