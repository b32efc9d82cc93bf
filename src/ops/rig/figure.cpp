#include "ops/rig/figure.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

#include "ops/disjoint_sets.hpp"
#include "ops/tidy/coincident.hpp"
#include "ved/geometry/triangulator.hpp"
#include "ved/model/mesh_builder.hpp"

namespace ved::ops::rigging {
namespace {

/// Without layers, which would keep dots from merging.
Mesh bare_union(std::span<const Mesh> parts) {
  MeshBuilder all;
  for (Mesh part : parts) {
    part.layers = {};
    all.append(part);
  }
  return all.finish();
}

/// Marks the dots of shells that have a border, or that enclose nothing, as two-sided faces do.
Marks dots_of_open_shells(const Mesh& mesh, double tolerance, const Progress* progress) {
  DisjointSets<DotId> shells = linked_dots(mesh);
  // Around a closed shell, each dot is left for the same dots that it is reached from.
  std::vector<std::uint64_t> balances(mesh.dot_count());
  std::vector<Vec2> volumes_and_areas(mesh.dot_count(), Vec2(0));
  const auto scrambled = [](DotId dot) { return (dot.value + 1ULL) * (dot.value + 0x9e3779b9ULL); };
  for (const PolygonId id : watched(mesh.polygon_ids(), progress)) {
    if (!mesh.is_face(id)) continue;
    const Outline face(mesh, id);
    for (std::size_t i = 0; i < face.size(); ++i) {
      balances[face.corners[i]] +=
          scrambled(face.corners[face.next(i)]) - scrambled(face.corners[face.previous(i)]);
    }
    const DotId shell = shells.root(face.corners[0]);
    const Vec3 area = area_vector(face);
    volumes_and_areas[shell] +=
        Vec2(glm::dot(area, center(face) - mesh.dots[shell]) / 3, glm::length(area));
  }
  Marks open(mesh.dot_count());
  for (const DotId dot : mesh.dot_ids()) {
    const Vec2& measures = volumes_and_areas[shells.root(dot)];
    if (balances[dot] != 0 || std::abs(measures.x) <= tolerance * measures.y)
      open[shells.root(dot)] = 1;
  }
  for (const DotId dot : mesh.dot_ids()) open[dot] = open[shells.root(dot)];
  return open;
}

/// For each dot, the first of those that are one point with it.
Dots seam_targets(const Mesh& mesh, const Marks& open, double tolerance, const Progress* progress) {
  Dots targets = all_dots(mesh);
  if (std::ranges::count(open, 1) == 0) return targets;
  const Dots coincident = merge_targets(mesh, targets, tolerance, progress);
  Marks has_open(mesh.dot_count());
  for (const DotId dot : mesh.dot_ids()) {
    if (open[dot]) has_open[coincident[dot]] = 1;
  }
  for (const DotId dot : mesh.dot_ids()) {
    if (has_open[coincident[dot]]) targets[dot] = coincident[dot];
  }
  return targets;
}

Buckets<PointId> without_repeats(Buckets<PointId> lists, std::size_t count,
                                 const Progress* progress) {
  for (const PointId key : watched(IdRange<PointId>(count), progress))
    std::ranges::sort(lists[key]);
  return {count, [&](const auto& put) {
            for (const PointId key : IdRange<PointId>(count)) {
              PointId last;
              for (const PointId item : lists[key]) {
                if (std::exchange(last, item) != item) put(key, item);
              }
            }
          }};
}

void measure_piece(Figure& figure, Piece& piece) {
  for (const PointId point : piece.points) piece.box.add(figure.points[point]);
  const Vec3 middle = piece.box.center();
  Vec3 moment(0);
  Vec3 opening(0);
  for (const PointTriple& triangle : piece.triangles) {
    const auto [a, b, c] = figure.corners(triangle);
    const Vec3 normal = glm::cross(b - a, c - a) / 2.0;
    const double area = glm::length(normal);
    for (const PointId point : triangle) figure.areas[point] += area / 3;
    piece.area += area;
    piece.volume += glm::dot(normal, a - middle) / 3;
    moment += ((a + b + c) / 3.0 - middle) * area;
    opening += normal;
  }
  piece.centroid = piece.area > 0 ? middle + moment / piece.area : middle;
  piece.volume = std::abs(piece.volume - glm::dot(opening, piece.centroid - middle) / 3);
  piece.is_closed = glm::length(opening) < 1e-4 * piece.area &&
                    piece.volume > 1e-4 * piece.area * glm::length(piece.box.size());
}

}  // namespace

Figure::Figure(std::span<const Mesh> parts, const Progress* progress) {
  const Mesh mesh = bare_union(parts);
  for (const Vec3& dot : mesh.dots) box.add(dot);
  size = glm::length(box.size());
  const double tolerance = 1e-4 * size;
  const Dots targets =
      seam_targets(mesh, dots_of_open_shells(mesh, tolerance, progress), tolerance, progress);

  std::vector<PointId> point_of;
  std::vector<std::size_t> part_of;
  for (const Mesh& part : parts) {
    const std::size_t first = point_of.size();
    for (std::size_t dot = first; dot < first + part.dot_count(); ++dot) {
      const bool is_new = targets[dot] == dot;
      point_of.push_back(is_new ? PointId(points.size()) : point_of[targets[dot]]);
      if (!is_new) continue;
      points.push_back(mesh.dots[dot]);
      part_of.push_back(points_of_parts.size());
    }
    points_of_parts.emplace_back(point_of.begin() + first, point_of.end());
  }

  const auto for_sides = [&](const auto& visit) {
    for (const PolygonId id : watched(mesh.polygon_ids(), progress)) {
      PointId last = point_of[mesh.polygon(id).back()];
      for (const DotId dot : mesh.polygon(id)) {
        if (last != point_of[dot]) visit(last, point_of[dot]);
        last = point_of[dot];
      }
    }
  };
  Buckets<PointId> sides(points.size(), [&](const auto& put) {
    for_sides([&](PointId from, PointId to) {
      put(from, to);
      put(to, from);
    });
  });
  neighbors = without_repeats(std::move(sides), points.size(), progress);
  DisjointSets<PointId> linked(points.size());
  for_sides([&](PointId from, PointId to) { linked.join(from, to); });
  for (const PointId point : IdRange<PointId>(points.size())) {
    const PointId root = linked.root(point);
    piece_of.push_back(root == point ? PieceId(pieces.size()) : piece_of[root]);
    if (root == point) pieces.push_back({.part = part_of[point]});
    place_in_piece.push_back(pieces[piece_of[point]].points.size());
    pieces[piece_of[point]].points.push_back(point);
  }

  Triangulator triangulator;
  for (const PolygonId id : watched(mesh.polygon_ids(), progress)) {
    if (!mesh.is_face(id)) continue;
    const auto point_at = [&](std::size_t corner) { return point_of[mesh.polygon(id)[corner]]; };
    for (const auto& [a, b, c] : triangulator.split(Outline(mesh, id)))
      pieces[piece_of[point_at(0)]].triangles.push_back({point_at(a), point_at(b), point_at(c)});
  }
  areas.resize(points.size());
  for (Piece& piece : watched(pieces, progress)) measure_piece(*this, piece);
}

// Points that differ only in x vote for the plane halfway between them. A sword in one hand moves
// the middle of the box, but it does not win the vote.
double symmetry_plane(const Figure& figure) {
  double area = 0;
  double moment = 0;
  for (const Piece& piece : figure.pieces) {
    area += piece.area;
    moment += piece.area * (piece.centroid.x - figure.box.min.x);
  }
  if (area <= 0) return figure.box.center().x;
  const double tolerance = 1e-3 * figure.size;
  struct Place {
    std::pair<long, long> row;
    double x = 0;
    double area = 0;
  };
  std::vector<Place> places;
  for (const PointId point : IdRange<PointId>(figure.points.size())) {
    const Vec3 cell = (figure.points[point] - figure.box.min) / (tolerance / 10);
    places.push_back(
        {{std::lround(cell.y), std::lround(cell.z)}, figure.points[point].x, figure.areas[point]});
  }
  std::ranges::sort(places, {},
                    [](const Place& place) { return std::tie(place.row, place.x, place.area); });
  std::vector<std::pair<double, double>> votes;
  for (auto first = places.begin(); first != places.end();) {
    const auto end = std::find_if(first, places.end(),
                                  [&](const Place& place) { return place.row != first->row; });
    for (auto low = first, high = end - 1; low < high; ++low, --high)
      votes.emplace_back((low->x + high->x) / 2, low->area + high->area);
    first = end;
  }
  std::ranges::sort(votes);
  double plane = figure.box.min.x + moment / area;
  double most = 0.15 * area;
  double sum = 0;
  for (std::size_t low = 0, high = 0; high < votes.size(); ++high) {
    sum += votes[high].second;
    while (votes[high].first - votes[low].first > tolerance) sum -= votes[low++].second;
    if (sum <= most) continue;
    most = sum;
    plane = votes[(low + high) / 2].first;
  }
  return std::abs(plane) < tolerance / 10 ? 0 : plane;
}

Bounds box_around(const TriangleCorners& corners) {
  Bounds box;
  for (const Vec3& corner : corners) box.add(corner);
  return box;
}

Bounds widened(Bounds box, double margin) {
  box.min -= margin;
  box.max += margin;
  return box;
}

// Möller and Trumbore's test.
double ray_distance(const Vec3& origin, const Vec3& direction, const TriangleCorners& corners) {
  constexpr double miss = std::numeric_limits<double>::infinity();
  constexpr double slack = 1e-9;
  const Vec3 first = corners[1] - corners[0];
  const Vec3 second = corners[2] - corners[0];
  const Vec3 across = glm::cross(direction, second);
  const double volume = glm::dot(first, across);
  if (volume * volume <= slack * slack * glm::dot(first, first) * glm::dot(across, across))
    return miss;
  const Vec3 offset = origin - corners[0];
  const double u = glm::dot(offset, across) / volume;
  if (u < -slack || u > 1 + slack) return miss;
  const Vec3 up = glm::cross(offset, first);
  const double v = glm::dot(direction, up) / volume;
  if (v < -slack || u + v > 1 + slack) return miss;
  const double distance = glm::dot(second, up) / volume;
  if (distance < 0) return miss;
  return distance;
}

}  // namespace ved::ops::rigging
