#include "ops/tidy/reduce/planner.hpp"
#include "ved/geometry/predicates.hpp"

// What is special to each kind of move. `planner.cpp` has what they share.

namespace ved::ops::reduction {
namespace {

/// The outline of two rings without the one stretch that they share, in which `a` is.
std::optional<Ring> joined_ring(const Ring& one, const Ring& other, VertexId a) {
  const auto is_shared = [&](std::size_t place) {
    return has_side(other, after(one, place % one.size()), one[place % one.size()]);
  };
  std::size_t first = place_in(one, a) + one.size();
  std::size_t length = 1;
  for (; length < one.size() && is_shared(first - 1); ++length) --first;
  while (length < one.size() && is_shared(first + length)) ++length;
  if (length == one.size()) return std::nullopt;
  Ring ring;
  for (std::size_t i = length; i < one.size(); ++i) ring.push_back(one[(first + i) % one.size()]);
  const std::size_t start = place_in(other, one[first % one.size()]);
  for (std::size_t i = 0; i + length < other.size(); ++i)
    ring.push_back(other[(start + i) % other.size()]);
  return ring.size() >= 3 ? std::optional(ring) : std::nullopt;
}

Vec3 middle_of(std::span<const Vec3> points) {
  Vec3 sum(0);
  double total = 0;
  const Vec3 normal = area_vector(points);
  for (std::size_t i = 2; i < points.size(); ++i) {
    const double weight =
        glm::dot(glm::cross(points[i - 1] - points[0], points[i] - points[0]), normal);
    sum += (points[i - 1] + points[i] - 2.0 * points[0]) * (weight / 3);
    total += weight;
  }
  return total > 0 ? points[0] + sum / total : points[0];
}

}  // namespace

/// Holds a vertex to the planes of its facets, and to the borders of the surface and of its colors.
/// A triangle stays flat wherever its corners go, so it holds them less.
Quadric Planner::planes_at(VertexId id, const Vec3& origin, std::array<FacetId, 2> ignored) {
  constexpr double triangle_weight = 0.3;
  constexpr double border_weight = 0.5;
  const Vertex& vertex = shape_.vertices[id];
  Quadric sum;
  for (const FacetId number : vertex.facets) {
    const Facet& facet = shape_.facets[number];
    const Vec3 area = old_area(number);
    const Vec3 normal = unit_or_zero(area);
    const double size = std::sqrt(glm::length(area));
    if (number != ignored[0] && number != ignored[1]) {
      const bool is_free = facet.corners.size() == 3 && !facet.straddles;
      sum += Quadric({vertex.at - origin, normal}, size * (is_free ? triangle_weight : 1));
    }
    const std::size_t place = place_in(facet.corners, id);
    for (const auto& [from, to] :
         {std::pair(id, after(facet.corners, place)), {before(facet.corners, place), id}}) {
      if (shape_.vertices[from].on_seam && shape_.vertices[to].on_seam) continue;
      const FacetId beyond = shape_.facet_along(to, from);
      if (beyond.valid() && (shape_.facets[beyond].colors == facet.colors || beyond == ignored[0] ||
                             beyond == ignored[1]))
        continue;
      const Vec3 along = shape_.vertices[to].at - shape_.vertices[from].at;
      sum += Quadric({vertex.at - origin, unit_or_zero(glm::cross(along, normal))},
                     glm::length(along) * border_weight / (beyond.valid() ? 4 : 1));
    }
  }
  return sum;
}

/// In a blocky body, no border that runs along an axis may become a slant.
bool Planner::stays_square(VertexId gone, VertexId kept) {
  for (const FacetId id : shape_.vertices[gone].facets) {
    const Facet& facet = shape_.facets[id];
    const VertexId next = after(facet.corners, place_in(facet.corners, gone));
    const Vec3& end = shape_.vertices[next].at;
    if (!facet.square || !is_along_an_axis(end - shape_.vertices[gone].at) ||
        is_along_an_axis(end - shape_.vertices[kept].at))
      continue;
    const FacetId beyond = shape_.facet_along(next, gone);
    if (!beyond.valid() || shape_.facets[beyond].colors != facet.colors ||
        !is_along_an_axis(unit_or_zero(old_area(id)) + unit_or_zero(old_area(beyond))))
      return false;
  }
  return true;
}

bool Planner::plan_collapse(VertexId a, VertexId b, bool onto_b) {
  const Vertex& from = shape_.vertices[a];
  const Vertex& to = shape_.vertices[b];
  if (from.fixed || (!onto_b && to.fixed)) return false;
  if (onto_b) {
    if ((from.on_seam && !to.on_seam) || !stays_square(a, b)) return false;
  } else {
    const auto is_square = [&](FacetId id) { return shape_.facets[id].square; };
    if (std::ranges::any_of(from.facets, is_square) || std::ranges::any_of(to.facets, is_square))
      return false;
    const Vec3 middle = from.on_seam == to.on_seam ? (from.at + to.at) / 2.0
                        : from.on_seam             ? from.at
                                                   : to.at;
    Quadric cost = planes_at(a, middle, {});
    cost += planes_at(b, middle, {});
    const double weight = cost.weight();
    for (const Axis axis : {Axis::x, Axis::y, Axis::z})
      cost += Quadric({Vec3(0), unit_vector(axis)}, weight / 200);
    const std::optional<Mirror>& seam = shape_.bodies[from.body].seam;
    const bool on_seam = from.on_seam || to.on_seam;
    if (on_seam) cost += Quadric({Vec3(0), unit_vector(seam->axis)}, weight * 10);
    Vec3 best = middle + cost.best_near(Vec3(0));
    if (on_seam) best[index_of(seam->axis)] = seam->at;
    if (from.on_seam == to.on_seam ? glm::distance(best, from.at) < glm::distance(best, to.at)
                                   : from.on_seam)
      std::swap(a, b);
    shift(b, best);
  }
  weld(a, b);
  change_.loosened.push_back(b);
  return true;
}

/// Brings each vertex to the place in the plane at which its other facets change least.
bool Planner::flatten_onto(const Ring& ring, const Plane& plane, std::array<FacetId, 2> own) {
  constexpr double inertia = 0.04;
  const double size = std::sqrt(glm::length(old_area(own[0])));
  for (const VertexId id : ring) {
    const Vertex& vertex = shape_.vertices[id];
    const double height = plane.distance_to(vertex.at);
    if (std::abs(height) <= fold_tolerance / 20 * size) continue;
    if (vertex.fixed) return false;
    Quadric cost = planes_at(id, vertex.at, own);
    const double weight = cost.weight() + size / 100;
    for (const Axis axis : {Axis::x, Axis::y, Axis::z})
      cost += Quadric({Vec3(0), unit_vector(axis)}, inertia * weight);
    Vec3 step = cost.yielding_to(plane.normal);
    if (vertex.on_seam) {
      const Axis axis = shape_.bodies[vertex.body].seam->axis;
      cost += Quadric({Vec3(0), unit_vector(axis)}, weight * 100);
      step = cost.yielding_to(plane.normal);
      step[index_of(axis)] = 0;
    }
    const double gain = glm::dot(step, plane.normal);
    if (gain <= 0.1 * glm::length(step)) return false;
    shift(id, vertex.at - step * (height / gain));
    change_.loosened.push_back(id);
  }
  return true;
}

bool Planner::plan_merge(VertexId a, VertexId b, bool absorbs) {
  merged_ = {shape_.facet_along(a, b), shape_.facet_along(b, a)};
  if (!merged_[0].valid() || !merged_[1].valid() || merged_[0] == merged_[1]) return false;
  const Facet& first = shape_.facets[merged_[0]];
  const Facet& second = shape_.facets[merged_[1]];
  if (first.two_sided() != second.two_sided() || (!absorbs && (first.square || second.square)))
    return false;
  std::optional<Ring> ring = joined_ring(first.corners, second.corners, a);
  if (!ring) return false;

  std::array<Plane, 2> planes;
  std::array<double, 2> areas{};
  for (const int i : {0, 1}) {
    areas[i] = glm::length(old_area(merged_[i]));
    planes[i] = {middle_of(points_), normal_of(shape_, shape_.facets[merged_[i]], points_)};
  }
  const double agreement = glm::dot(planes[0].normal, planes[1].normal);
  const bool is_flat = agreement > 1 - 1e-8;
  // Only the variants that have a chance are worth a picture.
  constexpr double dwarfing = 3;
  if (absorbs ? areas[0] < areas[1] * (is_flat || first.square ? 1 : dwarfing / 2)
              : is_flat || agreement < -0.2 ||
                    std::max(areas[0], areas[1]) > dwarfing * 2 * std::min(areas[0], areas[1]))
    return false;
  Plane plane = planes[0];
  if (!absorbs) {
    const double share = areas[1] / (areas[0] + areas[1]);
    plane = {glm::mix(planes[0].point, planes[1].point, share),
             glm::mix(planes[0].normal, planes[1].normal, share)};
    if (areas[1] > areas[0]) std::swap(merged_[0], merged_[1]);
  }
  const bool straddles = first.straddles || second.straddles;
  if (straddles) plane.normal[index_of(shape_.fold.axis)] = 0;
  plane.normal = unit_or_zero(plane.normal);

  touch(merged_[1]).corners.clear();
  Facet& both = touch(merged_[0]);
  both.corners = *ring;
  both.straddles = straddles;
  both.warped = false;
  if (straddles && !shape_.abuts_seam(both)) return false;
  if (!is_flat || first.colors != second.colors)
    change_.loosened.insert(change_.loosened.end(), {a, b});
  return flatten_onto(*ring, plane, merged_);
}

bool Planner::plan_straddle(VertexId a, VertexId b) {
  const FacetId id = shape_.facet_along(a, b);
  if (!id.valid()) return false;
  const Facet& old = shape_.facets[id];
  if (old.straddles || shape_.bodies[old.body].twin != old.body || !shape_.abuts_seam(old))
    return false;
  Facet& facet = touch(id);
  facet.straddles = true;
  facet.warped = false;
  shape_.points_of(old, points_);
  return flatten_onto(old.corners, {middle_of(points_), normal_of(shape_, facet, points_)}, {id});
}

bool Planner::plan_level(VertexId a, VertexId b) {
  constexpr std::size_t most_vertices = 48;
  const Vec3 along = shape_.vertices[b].at - shape_.vertices[a].at;
  if (!is_along_an_axis(along)) return false;
  const int axis = index_of(dominant_axis(along));
  const double tolerance = 1e-4 * std::abs(along[axis]);
  const double level = shape_.vertices[b].at[axis];
  Ring step{a};
  for (std::size_t i = 0; i < step.size(); ++i) {
    const Vertex& vertex = shape_.vertices[step[i]];
    if (step.size() > most_vertices || vertex.fixed ||
        (vertex.on_seam && index_of(shape_.bodies[vertex.body].seam->axis) == axis))
      return false;
    for (const FacetId id : vertex.facets) {
      const Ring& ring = shape_.facets[id].corners;
      const std::size_t place = place_in(ring, step[i]);
      for (const VertexId other : {before(ring, place), after(ring, place)}) {
        if (std::abs(shape_.vertices[other].at[axis] - vertex.at[axis]) < tolerance &&
            place_in(step, other) == step.size())
          step.push_back(other);
      }
    }
  }
  for (const VertexId id : step) {
    Vec3 to = shape_.vertices[id].at;
    to[axis] = level;
    shift(id, to);
  }
  cancel_overlaps(axis, level);
  return true;
}

/// Where a wall has lost its height, its top and its foot lie on each other. They get the same
/// vertices, so that their sides cancel out.
void Planner::cancel_overlaps(int axis, double level) {
  const double tolerance = 1e-6 * glm::length(room_.size());
  const auto is_level = [&](VertexId id) {
    return std::abs(position(id)[axis] - level) < tolerance;
  };
  Ring found;
  for (const Change::Entry& entry : change_.entries) {
    for (const VertexId id : entry.facet.corners) {
      if (is_level(id) && place_in(found, id) == found.size()) found.push_back(id);
    }
  }
  std::stable_partition(found.begin(), found.end(),
                        [&](VertexId id) { return position(id) == shape_.vertices[id].at; });
  Ring kept;
  std::vector<Vec3> places;
  for (const VertexId id : found) {
    for (const FacetId facet : shape_.vertices[id].facets) touch(facet);
    const Vec3 at = position(id);
    const auto same = std::ranges::find_if(
        places, [&](const Vec3& place) { return glm::distance(place, at) < tolerance; });
    if (same != places.end() && at != shape_.vertices[id].at) {
      weld(id, kept[same - places.begin()]);
    } else {
      kept.push_back(id);
      places.push_back(at);
    }
  }
  for (Change::Entry& entry : change_.entries) {
    Ring& ring = entry.facet.corners;
    for (std::size_t i = 0; i < ring.size();) {
      const std::size_t from = place_in(kept, ring[i]);
      const std::size_t to = place_in(kept, after(ring, i));
      std::size_t between = from < kept.size() && to < kept.size() && from != to ? 0 : kept.size();
      while (between < kept.size() && (glm::distance(places[between], places[from]) < tolerance ||
                                       glm::distance(places[between], places[to]) < tolerance ||
                                       !is_straight(places[from], places[between], places[to])))
        ++between;
      if (between < kept.size()) {
        ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(i) + 1, kept[between]);
      } else {
        ++i;
      }
    }
  }
}

bool Planner::plan_removal(VertexId a) {
  constexpr std::size_t most_facets = 200;
  for (const FacetId id : shape_.vertices[a].facets) touch(id);
  // NOLINTNEXTLINE(modernize-loop-convert): touching a facet makes the list longer.
  for (std::size_t i = 0; i < change_.entries.size(); ++i) {
    if (change_.entries.size() > most_facets) return false;
    for (const VertexId corner : std::exchange(change_.entries[i].facet.corners, {})) {
      if (shape_.vertices[corner].fixed) return false;
      for (const FacetId id : shape_.vertices[corner].facets) touch(id);
    }
  }
  return true;
}

}  // namespace ved::ops::reduction
