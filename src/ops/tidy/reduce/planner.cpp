#include "ops/tidy/reduce/planner.hpp"

#include "ved/geometry/predicates.hpp"

namespace ved::ops::reduction {
namespace {

/// Takes out repeated corners, and sides that go out and straight back.
void tidy_ring(Ring& ring) {
  for (std::size_t i = 0; i < ring.size() && ring.size() >= 3;) {
    if (ring[i] == after(ring, i) || before(ring, i) == after(ring, i)) {
      ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(i));
      i = 0;
    } else {
      ++i;
    }
  }
  if (ring.size() < 3) ring.clear();
}

bool repeats_a_corner(const Ring& ring) {
  for (std::size_t i = 1; i < ring.size(); ++i) {
    if (place_in(ring, ring[i]) < i) return true;
  }
  return false;
}

/// The area that a polygon's sides would sweep on their way into its plane.
double strain_of(std::span<const Vec3> points, const Vec3& normal) {
  double mean = 0;
  for (const Vec3& point : points) mean += glm::dot(point - points[0], normal);
  mean /= static_cast<double>(points.size());
  double sum = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    sum += std::abs(glm::dot(points[i] - points[0], normal) - mean) *
           glm::distance(points[i], points[(i + 1) % points.size()]);
  }
  return sum;
}

}  // namespace

void apply(const Change& change, Polyhedron& shape) {
  for (const auto& [id, facet, points] : change.entries) {
    for (const VertexId corner : shape.facets[id].corners)
      std::erase(shape.vertices[corner].facets, id);
    for (const VertexId corner : facet.corners) shape.vertices[corner].facets.push_back(id);
    shape.facets[id] = facet;
    shape.facets[id].reshaped = true;
  }
  for (const auto& [id, to] : change.shifts) shape.vertices[id].at = to;
  for (const VertexId id : change.loosened) shape.vertices[id].loose = true;
}

Planner::Planner(const Polyhedron& shape, const PolygonBudget& budget)
    : shape_(shape),
      // Polygons with more corners are slow to judge, and stiff to work with.
      most_corners_(std::min<std::size_t>(budget.most_corners, 48)),
      inspector_(shape, budget),
      room_(shape.bounds()) {
  const double margin = 0.03 * glm::length(room_.size());
  room_ = {room_.min - margin, room_.max + margin};
}

const Change* Planner::plan(const Move& move) {
  const auto [kind, a, b] = move;
  change_.entries.clear();
  change_.shifts.clear();
  change_.welds.clear();
  change_.loosened.clear();
  change_.saved_polygons = change_.saved_dots = 0;
  change_.disturbance = change_.strain = 0;
  merged_ = {};
  if (shape_.vertices[a].facets.empty()) return nullptr;
  if (kind != Move::Kind::remove_piece && !shape_.facet_along(a, b).valid() &&
      !shape_.facet_along(b, a).valid())
    return nullptr;
  const auto planned = [&] {
    switch (move.kind) {
      case Move::Kind::slide:
        return plan_collapse(move.a, move.b, true);
      case Move::Kind::collapse:
        return plan_collapse(move.a, move.b, false);
      case Move::Kind::merge:
        return plan_merge(move.a, move.b, false);
      case Move::Kind::absorb:
        return plan_merge(move.a, move.b, true);
      case Move::Kind::straddle:
        return plan_straddle(move.a, move.b);
      case Move::Kind::level:
        return plan_level(move.a, move.b);
      case Move::Kind::remove_piece:
        return plan_removal(move.a);
    }
    return false;
  };
  return planned() && finish() ? &change_ : nullptr;
}

/// The reference is valid until the next call.
Facet& Planner::touch(FacetId id) {
  for (Change::Entry& entry : change_.entries) {
    if (entry.id == id) return entry.facet;
  }
  return change_.entries.emplace_back(Change::Entry{id, shape_.facets[id], {}}).facet;
}

const Facet& Planner::current(FacetId id) const {
  for (const Change::Entry& entry : change_.entries) {
    if (entry.id == id) return entry.facet;
  }
  return shape_.facets[id];
}

Vec3 Planner::position(VertexId id) const {
  for (const auto& [shifted, to] : change_.shifts) {
    if (shifted == id) return to;
  }
  return shape_.vertices[id].at;
}

/// It leaves the facet's corners in `points_`, as the next one does.
Vec3 Planner::old_area(FacetId id) {
  shape_.points_of(shape_.facets[id], points_);
  return area_vector(points_);
}

Vec3 Planner::new_normal(const Facet& facet) {
  points_.clear();
  for (const VertexId corner : facet.corners) points_.push_back(position(corner));
  return normal_of(shape_, facet, points_);
}

void Planner::shift(VertexId id, const Vec3& to) {
  std::erase_if(change_.shifts, [&](const auto& shifted) { return shifted.first == id; });
  change_.shifts.emplace_back(id, to);
  for (const FacetId facet : shape_.vertices[id].facets) touch(facet);
}

void Planner::weld(VertexId gone, VertexId kept) {
  change_.welds.emplace_back(gone, kept);
  for (const FacetId id : shape_.vertices[gone].facets)
    std::ranges::replace(touch(id).corners, gone, kept);
}

/// The facets that would have a vertex as a corner.
std::vector<FacetId> Planner::users_of(VertexId id) const {
  std::vector<FacetId> users;
  for (const auto& [number, facet, points] : change_.entries) {
    if (place_in(facet.corners, id) < facet.corners.size()) users.push_back(number);
  }
  for (const FacetId number : shape_.vertices[id].facets) {
    if (&current(number) == &shape_.facets[number]) users.push_back(number);
  }
  return users;
}

/// Two planes meet in a straight line, so a vertex between just two facets has nothing to shape,
/// unless they lie in nearly one plane and it bends the border between their colors.
void Planner::drop_if_needless(VertexId id) {
  constexpr double nearly_flat = 0.97;
  const Vertex& vertex = shape_.vertices[id];
  if (vertex.fixed) return;
  const std::vector<FacetId> users = users_of(id);
  if (users.empty() || users.size() > 2) return;
  const Facet& one = current(users[0]);
  const std::size_t place = place_in(one.corners, id);
  const VertexId from = before(one.corners, place);
  const VertexId to = after(one.corners, place);
  const bool is_on_the_way = is_straight(position(from), position(id), position(to));
  if (users.size() == 1) {
    if (!is_on_the_way &&
        !(shape_.vertices[from].on_seam && shape_.vertices[to].on_seam && vertex.on_seam))
      return;
  } else {
    const Facet& other = current(users[1]);
    if (!has_side(other.corners, to, id) || !has_side(other.corners, id, from)) {
      // At the seam, the side between two facets that straddle it leads straight to its image.
      if (vertex.on_seam && one.straddles && other.straddles) {
        const VertexId beside = shape_.vertices[from].on_seam ? to : from;
        if (glm::dot(new_normal(one), new_normal(other)) > 1 - 1e-8 ||
            (one.colors != other.colors &&
             glm::dot(new_normal(one), new_normal(other)) > nearly_flat))
          return;
        Vec3 across = position(beside);
        across[index_of(shape_.fold.axis)] = shape_.fold.at;
        if (across != position(id)) shift(id, across);
      }
      return;
    }
    const double agreement = std::abs(glm::dot(new_normal(one), new_normal(other)));
    if (!is_on_the_way &&
        (agreement > 1 - 1e-8 || (agreement > nearly_flat && one.colors != other.colors)))
      return;
  }
  if (!is_on_the_way) change_.loosened.insert(change_.loosened.end(), {from, to});
  for (const FacetId user : users) {
    Ring& ring = touch(user).corners;
    std::erase(ring, id);
    tidy_ring(ring);
  }
}

/// Otherwise the surface would be pinched, or two neighbors would disagree in winding.
bool Planner::has_new_sides_only_once(const Change::Entry& entry) const {
  const Ring& ring = entry.facet.corners;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const VertexId from = ring[i];
    const VertexId to = after(ring, i);
    if (has_side(shape_.facets[entry.id].corners, from, to)) continue;
    const bool on_seam = shape_.vertices[from].on_seam && shape_.vertices[to].on_seam;
    for (const FacetId user : users_of(from)) {
      const Ring& other = current(user).corners;
      if (user != entry.id && (has_side(other, from, to) || (on_seam && has_side(other, to, from))))
        return false;
    }
  }
  return true;
}

void Planner::measure(const Change::Entry& entry) {
  const auto& [id, facet, points] = entry;
  const Facet& old = shape_.facets[id];
  const auto copies = static_cast<double>(shape_.bodies[old.body].drawn);
  change_.saved_polygons += static_cast<std::ptrdiff_t>(shape_.price(old)) -
                            static_cast<std::ptrdiff_t>(shape_.price(facet));
  const bool is_same_color = merged_[0].valid() && merged_[1].valid() &&
                             shape_.facets[merged_[0]].colors == shape_.facets[merged_[1]].colors;
  if (is_same_color && id == merged_[1]) return;
  const Vec3 area =
      old_area(id) + (is_same_color && id == merged_[0] ? old_area(merged_[1]) : Vec3(0));
  change_.disturbance += glm::distance(area_vector(points), area) * old.weight * copies;
  if (points.size() <= 3 && !facet.straddles) return;
  if (!facet.warped) change_.strain += copies * strain_of(points, normal_of(shape_, facet, points));
  double bending = bending_of(facet, points);
  if (bending == 0) return;
  for (const FacetId source : {id, id == merged_[0] ? merged_[1] : FacetId()}) {
    if (!source.valid()) continue;
    shape_.points_of(shape_.facets[source], points_);
    bending -= bending_of(shape_.facets[source], points_);
  }
  change_.strain += copies * std::max(0.0, bending);
}

/// How much the poses warp a facet. The pictures draw it flat, and so cannot tell.
double Planner::bending_of(const Facet& facet, std::span<const Vec3> points) {
  constexpr double weight_of_a_pose = 0.25;
  if (points.empty() ||
      shape_.vertices[facet.corners[0]].carrier == shape_.vertices[facet.corners[1]].carrier)
    return 0;
  double sum = 0;
  double at_rest = 0;
  for (std::size_t pose = 0; pose < shape_.pose_count; ++pose) {
    const auto area_in = [&](std::size_t copy) {
      posed_.clear();
      for (std::size_t i = 0; i < points.size(); ++i)
        posed_.push_back(shape_.carrier(facet.corners[i], pose, copy)(points[i]));
      return area_vector(posed_);
    };
    const Vec3 image = facet.straddles ? -area_in(1) : Vec3(0);
    const Vec3 normal = unit_or_zero(image + area_in(0));
    const double strain = strain_of(posed_, normal);
    if (pose == 0) at_rest = strain;
    sum += std::max(0.0, strain - at_rest);
  }
  return weight_of_a_pose * sum;
}

bool Planner::finish() {
  for (const auto& [id, to] : change_.shifts) {
    if (!overlap(room_, {to, to})) return false;
  }
  Ring affected;
  for (auto& [id, facet, points] : change_.entries) {
    tidy_ring(facet.corners);
    if (repeats_a_corner(facet.corners)) return false;
    if (facet.straddles && !shape_.abuts_seam(facet)) facet.straddles = false;
    const Ring& old = shape_.facets[id].corners;
    if (facet.corners != old || facet.straddles)
      affected.insert(affected.end(), old.begin(), old.end());
  }
  std::ranges::sort(affected);
  affected.erase(std::unique(affected.begin(), affected.end()), affected.end());
  const bool is_removal = change_.is_removal();
  for (const VertexId id : affected) {
    if (!is_removal && shape_.vertices[id].facets.size() <= 4) drop_if_needless(id);
  }
  for (const VertexId id : affected) {
    if (!is_removal && !users_of(id).empty()) continue;
    if (shape_.vertices[id].fixed) return false;
    ++change_.saved_dots;
  }

  for (auto& [id, facet, points] : change_.entries) {
    for (const VertexId corner : facet.corners) points.push_back(position(corner));
    if (facet.straddles && !shape_.abuts_seam(facet)) facet.straddles = false;
  }
  std::erase_if(change_.entries, [&](const Change::Entry& entry) {
    const Facet& old = shape_.facets[entry.id];
    shape_.points_of(old, points_);
    return entry.facet.corners == old.corners && entry.facet.straddles == old.straddles &&
           entry.points == points_;
  });
  for (const Change::Entry& entry : change_.entries) {
    const auto& [id, facet, points] = entry;
    if (facet.alive()) {
      const Facet& old = shape_.facets[id];
      const auto corners_of = [](const Facet& any) {
        return any.straddles ? 2 * any.corners.size() - 2 : any.corners.size();
      };
      if (corners_of(facet) > std::max(most_corners_, corners_of(old)) ||
          !has_new_sides_only_once(entry))
        return false;
      const Vec3 facing = unit_or_zero(old_area(id));
      // A sliver that was there already must not stop all work around it.
      if (!inspector_.is_sound(facet, points, facing) &&
          (points.size() > 3 || old.corners.size() > 3 ||
           inspector_.is_sound(old, points_, facing)))
        return false;
    }
    measure(entry);
  }
  return change_.saved_polygons > 0 || (change_.saved_polygons == 0 && change_.saved_dots > 0);
}

}  // namespace ved::ops::reduction
