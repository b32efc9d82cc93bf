#include "ved/ops/bsp_pieces.hpp"

#include <algorithm>
#include <map>

#include "ved/model/triangulator.hpp"

namespace ved::ops {
namespace {

/// Two outlines as one, across the side that `first` runs from `from` to `to` and `second` back.
std::vector<DotId> joined_across(std::vector<DotId> first, std::vector<DotId> second, DotId from,
                                 DotId to) {
  std::rotate(first.begin(), std::find(first.begin(), first.end(), to), first.end());
  std::rotate(second.begin(), std::find(second.begin(), second.end(), from), second.end());
  first.insert(first.end(), second.begin() + 1, second.end() - 1);
  return first;
}

}  // namespace

Pieces triangle_pieces(const Outline& outline) {
  Pieces triangles;
  Triangulator triangulator;
  for (const auto& [a, b, c] : triangulator.split(outline)) {
    triangles.push_back({outline.corners[a], outline.corners[b], outline.corners[c]});
  }
  return triangles;
}

// Hertel and Mehlhorn's method: triangulate, then drop every diagonal that convexity can spare.
Pieces convex_pieces(const Outline& outline) {
  if (is_convex(outline)) return {{outline.corners.begin(), outline.corners.end()}};

  // Work on a copy whose dots are the corners, as an outline may pass through one dot twice.
  std::vector<Vec3> places;
  std::vector<DotId> corners;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    places.push_back(outline[i]);
    corners.emplace_back(i);
  }
  Pieces pieces = triangle_pieces({places, corners});
  std::map<std::pair<DotId, DotId>, std::size_t> owners;
  const auto claim_sides = [&](std::size_t index) {
    const std::vector<DotId>& piece = pieces[index];
    for (std::size_t i = 0; i < piece.size(); ++i) {
      owners[{piece[i], piece[(i + 1) % piece.size()]}] = index;
    }
  };
  for (std::size_t i = 0; i < pieces.size(); ++i) claim_sides(i);
  for (const auto& [side, owner] : owners) {
    const auto [from, to] = side;
    const auto twin = owners.find({to, from});
    if (to < from || twin == owners.end()) continue;
    std::vector<DotId> both = joined_across(pieces[owner], pieces[twin->second], from, to);
    if (!is_convex({places, both})) continue;
    pieces[twin->second].clear();
    pieces[owner] = std::move(both);
    claim_sides(owner);
  }
  std::erase(pieces, std::vector<DotId>());
  for (std::vector<DotId>& piece : pieces) {
    for (DotId& corner : piece) corner = outline.corners[corner];
  }
  return pieces;
}

Pieces flat_convex_pieces(const Outline& outline, double slack) {
  const bool flat =
      outline.size() < 4 || heights_above(plane_of(outline), outline).reach() <= slack;
  return flat ? convex_pieces(outline) : triangle_pieces(outline);
}

Plane plane_of(const Outline& outline) { return {center(outline), unit_normal(outline)}; }

}  // namespace ved::ops
