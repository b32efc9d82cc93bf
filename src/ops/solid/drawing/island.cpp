#include "ops/solid/drawing/island.hpp"

#include <algorithm>

#include "ops/neighborhood.hpp"
#include "ops/rewrite.hpp"
#include "ops/solid/remesh/border_edges.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/ops/parts.hpp"

// A face gains corners with each figure that is drawn on it, so triangulating it every time would
// take ever longer. An island only needs two bridges to corners that it can see. The first is the
// shortest. The second cuts off as many corners as it can for its length, which leaves small
// polygons for the figures that follow.

namespace ved::ops {
namespace {

struct IslandBridge {
  std::size_t on_face = 0;
  std::size_t on_island = 0;
};

class IslandBridger {
 public:
  /// Both run counter-clockwise about the normal.
  IslandBridger(const Outline& face, std::span<const Vec3> island, const Vec3& normal, double slack)
      : face_(face), island_(island), normal_(normal), slack_(slack) {
    for (const Vec3& point : island) center_ += point / static_cast<double>(island.size());
    double nearest = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < face.size(); ++i) nearest = std::min(nearest, distance_of(i));
    for (std::size_t i = 0; i < face.size(); ++i) {
      if (distance_of(i) < 2.5 * nearest && leads_inside(face, normal, i, center_ - face[i]))
        corners_.push_back(i);
    }
  }

  std::optional<std::array<IslandBridge, 2>> bridges() {
    const auto first = best_bridge([&](std::size_t i) { return -distance_of(i); }, {});
    if (!first) return std::nullopt;
    const auto gain = [&](std::size_t i) {
      const std::size_t ahead = (i + face_.size() - first->on_face) % face_.size();
      return std::min(ahead, face_.size() - ahead) / distance_of(i);
    };
    const auto second = best_bridge(gain, first);
    if (!second) return std::nullopt;
    return std::array{*first, *second};
  }

 private:
  double distance_of(std::size_t corner) const { return glm::distance(face_[corner], center_); }

  /// Positive on the left of the line.
  double offset_from(const Vec3& from, const Vec3& to, const Vec3& point) const {
    return glm::dot(unit_or_zero(glm::cross(normal_, to - from)), point - from);
  }

  bool keep_clear(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) const {
    if (!overlap({glm::min(a, b) - slack_, glm::max(a, b) + slack_},
                 {glm::min(c, d), glm::max(c, d)}))
      return true;
    const auto is_aside = [&](double one, double other) {
      return std::min(one, other) > slack_ || std::max(one, other) < -slack_;
    };
    return is_aside(offset_from(a, b, c), offset_from(a, b, d)) ||
           is_aside(offset_from(c, d, a), offset_from(c, d, b));
  }

  /// To the nearest corner of the island that faces it.
  std::optional<IslandBridge> bridge_from(std::size_t corner,
                                          const std::optional<IslandBridge>& other) const {
    const Vec3& start = face_[corner];
    std::optional<std::size_t> end;
    for (std::size_t i = 0; i < island_.size(); ++i) {
      const std::size_t next = (i + 1) % island_.size();
      if (offset_from(island_[i], island_[next], start) > -slack_) continue;
      for (const std::size_t seen : {i, next}) {
        if (other &&
            !keep_clear(start, island_[seen], face_[other->on_face], island_[other->on_island]))
          continue;
        if (!end || glm::distance(start, island_[seen]) < glm::distance(start, island_[*end]))
          end = seen;
      }
    }
    if (!end) return std::nullopt;
    for (std::size_t i = 0; i < face_.size(); ++i) {
      const std::size_t next = face_.next(i);
      if (i != corner && next != corner && !keep_clear(start, island_[*end], face_[i], face_[next]))
        return std::nullopt;
    }
    return IslandBridge{corner, *end};
  }

  template <class Merit>
  std::optional<IslandBridge> best_bridge(const Merit& merit,
                                          const std::optional<IslandBridge>& other) {
    constexpr std::size_t most_tries = 32;
    std::ranges::stable_sort(corners_, std::greater(), merit);
    for (std::size_t i = 0; i < std::min(corners_.size(), most_tries); ++i) {
      if (const auto bridge = bridge_from(corners_[i], other)) return bridge;
    }
    return std::nullopt;
  }

  const Outline& face_;
  std::span<const Vec3> island_;
  Vec3 normal_;
  double slack_;
  Vec3 center_{0};
  std::vector<std::size_t> corners_;  ///< Those of the face that are near, and turned this way.
};

bool turns_left_throughout(const Outline& outline, const Vec3& normal, double slack) {
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const std::size_t next = outline.next(i);
    if (glm::distance(outline[i], outline[next]) <= slack ||
        turn_sine(outline[i], outline[next], outline[outline.next(next)], normal) < 1e-4)
      return false;
  }
  return !crosses_itself(outline);
}

/// What lies counter-clockwise from one bridge to the other.
Dots piece_between(const Dots& face, const Dots& island, const IslandBridge& from,
                   const IslandBridge& to) {
  Dots piece{face[from.on_face]};
  for (std::size_t i = from.on_face; i != to.on_face;)
    piece.push_back(face[i = (i + 1) % face.size()]);
  piece.push_back(island[to.on_island]);
  for (std::size_t i = to.on_island; i != from.on_island;)
    piece.push_back(island[i = (i + island.size() - 1) % island.size()]);
  return piece;
}

}  // namespace

std::optional<PolygonId> imprint_island(Mesh& mesh, PolygonId face, std::span<const Vec3> outline,
                                        double slack) {
  constexpr std::size_t many_corners = 64;
  const Outline around(mesh, face);
  // With layers, a new dot must know the triangle that it lies in.
  if (around.size() < many_corners || !mesh.layers.empty() || warp(around) > flat_warp)
    return std::nullopt;

  const Dots corners(mesh.polygon(face).begin(), mesh.polygon(face).end());
  const Plane plane{around[0], unit_normal(around)};
  std::vector<Vec3> places;
  Dots order;
  for (const Vec3& point : outline) {
    order.emplace_back(places.size());
    places.push_back(point - plane.normal * plane.distance_to(point));
  }
  if (glm::dot(area_vector({places, order}), plane.normal) < 0)
    std::reverse(places.begin() + 1, places.end());
  if (!turns_left_throughout({places, order}, plane.normal, slack)) return std::nullopt;
  const auto bridges = IslandBridger(around, places, plane.normal, slack).bridges();
  if (!bridges) return std::nullopt;

  const auto& [first, second] = *bridges;
  const Style style = mesh.styles[face];
  Dots island;
  for (const Vec3& place : places) island.push_back(add_dot(mesh, place));
  // The longer piece comes last, where the next figure will have less to move.
  std::array pieces{piece_between(corners, island, first, second),
                    piece_between(corners, island, second, first)};
  if (pieces[0].size() > pieces[1].size()) std::swap(pieces[0], pieces[1]);
  require_room(mesh, {.polygons = 2, .corners = 2 * island.size() + 4});
  replace_outlines(mesh, {face}, std::array{std::move(pieces[0]), std::move(pieces[1]), island});
  mesh.styles.append(std::array{style, style});
  return PolygonId(mesh.polygon_count() - 1);
}

}  // namespace ved::ops
