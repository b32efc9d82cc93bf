#include "ops/rig/body.hpp"

#include <algorithm>
#include <cmath>

namespace ved::ops::rigging {
namespace {

/// A piece, or all pieces of one part.
struct Lump {
  Bounds box;
  double area = 0;
  double volume = 0;
};

bool is_on_both_sides(const Bounds& box, double plane) {
  return std::min(box.max.x - plane, plane - box.min.x) > 0.25 * box.size().x;
}

/// Tells the body from what it carries.
class PropFinder {
 public:
  PropFinder(const Figure& figure, double plane)
      : figure_(figure), plane_(plane), parts_(figure.points_of_parts.size()) {
    for (const Piece& piece : figure.pieces) {
      Lump& part = parts_[piece.part];
      part.box.add(piece.box);
      part.area += piece.area;
      part.volume += piece.volume;
      volume_ += piece.volume;
      middle_ += piece.centroid * piece.volume;
    }
    if (volume_ > 0) middle_ /= volume_;
  }

  bool is_prop(const Piece& piece) const {
    return is_prop(parts_[piece.part]) || is_prop(Lump{piece.box, piece.area, piece.volume});
  }

 private:
  bool is_prop(const Lump& lump) const {
    if (lump.volume >= 0.25 * volume_) return false;
    const double height = figure_.box.size().y;
    const Vec3 size = lump.box.size();
    if (is_on_both_sides(lump.box, plane_)) {
      const bool is_cape = lump.volume < 0.012 * height * lump.area &&
                           lump.box.center().z < middle_.z - 0.04 * height;
      return is_cape;
    }
    const bool is_lance = size.z > 0.35 * height && size.z > 1.5 * std::max(size.x, size.y);
    return is_lance;
  }

  const Figure& figure_;
  double plane_;
  std::vector<Lump> parts_;
  double volume_ = 0;
  Vec3 middle_{0};
};

std::vector<const Piece*> pieces_of_body(const Figure& figure, double plane, SkeletonKind kind) {
  std::vector<const Piece*> pieces;
  for (const Piece& piece : figure.pieces) {
    if (piece.area > 0) pieces.push_back(&piece);
  }
  if (pieces.empty()) fail("nothing that is shown has faces to fit a skeleton into");
  if (kind == SkeletonKind::quadruped) return pieces;
  const PropFinder finder(figure, plane);
  std::vector<const Piece*> kept = pieces;
  std::erase_if(kept, [&](const Piece* piece) { return finder.is_prop(*piece); });
  return kept.empty() ? pieces : kept;
}

/// 1 for the left, or -1 for the right: the half with less surface, and so without the shield.
double barer_side(const Figure& figure, std::span<const Piece* const> pieces, double plane) {
  double left = 0;
  double right = 0;
  for (const Piece* piece : pieces) {
    for (const PointTriple& triangle : piece->triangles) {
      const auto [a, b, c] = figure.corners(triangle);
      const auto [low, high] = std::minmax({a.x, b.x, c.x});
      const double area = glm::length(glm::cross(b - a, c - a));
      if (low >= plane) left += area;
      if (high <= plane) right += area;
    }
  }
  // A half with far less is not the barer one, but is missing something.
  const bool is_lopsided = std::min(left, right) < 0.3 * std::max(left, right);
  return (is_lopsided ? left < right : right < 0.98 * left) ? -1 : 1;
}

/// The line in which a triangle meets the plane x = 0.
void draw_crossing(Voxels& crossings, const TriangleCorners& corners) {
  constexpr double slack = 0.01;
  std::vector<Vec3> ends;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3& from = corners[i];
    const Vec3& to = corners[(i + 1) % 3];
    if ((from.x > slack) != (to.x > slack))
      ends.push_back(glm::mix(from, to, (slack - from.x) / (to.x - from.x)));
  }
  if (!ends.empty()) draw_triangle(crossings, {ends[0], ends[1], ends[1]});
}

bool is_near_solid(const Voxels& depths, const Cell& cell) {
  constexpr int reach = 2;
  for (int i = 0; i < 27; ++i) {
    if (depths(cell + reach * Cell(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1)) > 0) return true;
  }
  return false;
}

}  // namespace

Body::Body(const Figure& figure, SkeletonKind kind, const Progress* progress) {
  const double plane = symmetry_plane(figure);
  std::vector<const Piece*> kept = pieces_of_body(figure, plane, kind);
  const double side = barer_side(figure, kept, plane);
  const auto reach = [&](const Piece* piece) {
    return side > 0 ? piece->box.max.x - plane : plane - piece->box.min.x;
  };
  const std::vector<const Piece*> both_halves = kept;
  std::erase_if(kept, [&](const Piece* piece) { return reach(piece) <= 0; });
  Bounds box;
  double width = 0;
  for (const Piece* piece : kept) {
    box.add(piece->box);
    width = std::max(width, reach(piece));
  }
  cell_size = std::max({box.size().y / 100, box.size().z / 160, width / 100, box.size().x / 400});
  if (box.size().y <= 12 * cell_size)
    fail("the model is too flat to be a figure; it must stand upright, along y");
  origin = Vec3(plane, box.min.y - ground * cell_size, box.min.z - cell_size);
  height = box.size().y / cell_size;
  const auto in_cells = [&](const Vec3& point) {
    return (point - origin) * Vec3(side, 1, 1) / cell_size;
  };

  const Cell size = cell_at(Vec3(width, box.size().y, box.size().z) / cell_size) + 4;
  Voxels surface(size);
  crossings = Voxels({1, size.y, size.z});
  const auto draw_pieces = [&](bool central) {
    for (const Piece* piece : kept) {
      if (is_on_both_sides(piece->box, plane) != central) continue;
      BodyPiece& copy = pieces.emplace_back(BodyPiece{.is_central = central});
      for (const PointId point : piece->points)
        copy.box.add(copy.points.emplace_back(in_cells(figure.points[point])));
      for (const PointTriple& triangle : watched(piece->triangles, progress)) {
        TriangleCorners corners = figure.corners(triangle);
        for (Vec3& corner : corners) corner = in_cells(corner);
        if (box_around(corners).max.x <= 0) continue;
        draw_triangle(surface, corners);
        if (central) draw_crossing(crossings, corners);
      }
    }
    return depths_within(surface, progress);
  };
  central_depths = draw_pieces(true);
  depths = draw_pieces(false);

  double area = 0;
  for (const Piece* piece : both_halves) {
    if (!is_on_both_sides(piece->box, plane)) continue;
    area += piece->area / 2;
    for (const PointId point : watched(piece->points, progress)) {
      const Vec3 at = glm::clamp(in_cells(figure.points[point]), -1e4, 1e4);
      if (at.x < 0 && !is_near_solid(depths, cell_at(at))) asymmetry += figure.areas[point];
    }
  }
  if (area > 0) asymmetry /= area;
}

}  // namespace ved::ops::rigging
