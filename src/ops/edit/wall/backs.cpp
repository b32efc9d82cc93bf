#include "ops/edit/wall/backs.hpp"

#include <glm/matrix.hpp>
#include <map>

#include "ops/geometry.hpp"

// The plane of each face moves back by its depth, and each dot goes to where the planes around it
// meet. When an edge shrinks to nothing, its ends merge, and go on to where the planes that are
// left around them meet, or come closest to that. So a small face is used up by its larger
// neighbors.

namespace ved::ops {
namespace {

constexpr double no_jam = std::numeric_limits<double>::infinity();

/// The point nearest to `start` that lies on the planes, or as close to them as can be. It does not
/// go far to where planes meet that are nearly parallel.
Vec3 meeting_point(std::span<const Plane> planes, Vec3 start) {
  constexpr double damping = 0.01;
  Mat3 spread(damping);
  for (const Plane& plane : planes) spread += glm::outerProduct(plane.normal, plane.normal);
  const Mat3 inverse = glm::inverse(spread);
  for (int round = 0; round < 10; ++round) {
    Vec3 pull(0);
    for (const Plane& plane : planes) pull -= plane.normal * plane.distance_to(start);
    start += inverse * pull;
  }
  return start;
}

}  // namespace

WallBack::WallBack(const WallPlan& plan, const Depths& depths, const Progress* progress)
    : plan_(plan),
      depths_(depths),
      clusters_(plan.backs.dot_count()),
      ids_(all_dots(plan.backs)),
      places_(ids_.size()),
      ways_(ids_.size()),
      is_even_(ids_.size()),
      on_rim_(plan.on_rim),
      jammed_at_(ids_.size(), no_jam) {
  for (const DotId dot : watched(ids_, progress)) aim(dot, plan.backs.dots[dot], 0);
  for (const PolygonId face : watched(plan.backs.polygon_ids(), progress)) schedule(face, {});
  Event last{-1};
  for (double now = 0; !events_.empty();) {
    stop_if_canceled(progress);
    const Event event = events_.top();
    events_.pop();
    // An edge whose ends have changed course since is in the queue again, with its new time.
    if (event.time != collapse_time(event.edge)) continue;
    if (event.time == last.time && event.edge == last.edge) continue;
    last = event;
    now = std::clamp(event.time, now, 1.0);
    collapse(event.edge, now);
  }
  std::erase_if(jams_, [&](const Jam& jam) { return collapse_time(jam.edge) > 1 + 1e-9; });
}

std::span<const DotId> WallBack::members(DotId survivor) const {
  const auto found = members_.find(survivor);
  return found == members_.end() ? std::span(ids_).subspan(survivor, 1) : found->second;
}

Dots WallBack::add_dots(Rewrite& rewrite, const Dots& origins) const {
  Dots added;
  Dots mixed;
  for (const DotId dot : ids_) {
    if (survivor(dot) != dot) {
      added.push_back(added[survivor(dot)]);
      continue;
    }
    mixed.clear();
    for (const DotId member : members(dot)) mixed.push_back(origins[member]);
    added.push_back(rewrite.add_dot(places_[dot], DotOrigin(mixed)));
  }
  return added;
}

Dots WallBack::outline(PolygonId face) const {
  Dots dots;
  dots.reserve(plan_.backs.polygon(face).size());
  for (const DotId dot : plan_.backs.polygon(face)) dots.push_back(survivor(dot));
  if (!std::ranges::equal(dots, plan_.backs.polygon(face))) drop_doubled_corners(dots);
  return dots;
}

Polygons WallBack::faces_at(DotId survivor) const {
  const auto found = merged_faces_.find(survivor);
  if (found != merged_faces_.end()) return found->second;
  return {plan_.faces_at[survivor].begin(), plan_.faces_at[survivor].end()};
}

double WallBack::depth_limit(DotId survivor) const {
  double limit = depths_.dots[survivor];
  for (const DotId dot : members(survivor)) limit = std::min(limit, depths_.dots[dot]);
  return limit;
}

double WallBack::least_depth(DotId survivor) const {
  double least = depth_limit(survivor);
  for (const PolygonId face : faces_at(survivor)) least = std::min(least, depths_.faces[face]);
  return least;
}

void WallBack::aim(DotId survivor, const Vec3& from, double time) {
  const Polygons faces = faces_at(survivor);
  const double limit = depth_limit(survivor);
  const double least = least_depth(survivor);
  const auto planes_at = [&](double most) {
    std::vector<Plane> planes;
    for (const PolygonId face : faces) {
      // A warped face has no one plane, so it is taken where the dot started from.
      const auto corners = plan_.backs.polygon(face);
      const auto is_own = [&](DotId dot) { return this->survivor(dot) == survivor; };
      const DotId own =
          members(survivor).size() == 1 ? survivor : *std::ranges::find_if(corners, is_own);
      const Vec3& normal = plan_.normals[face];
      planes.push_back(
          {plan_.backs.dots[own] + normal * std::min(most, depths_.faces[face]), normal});
    }
    return planes;
  };
  Vec3 target = members_.contains(survivor) ? meeting_point(planes_at(least), from)
                                            : from + plan_.steps[survivor] * least;

  // Faces of unequal depths stay flat if their planes meet in a point nearby.
  double most = least;
  for (const PolygonId face : faces) most = std::max(most, std::min(limit, depths_.faces[face]));
  const std::vector<Plane> planes = most > least ? planes_at(limit) : std::vector<Plane>();
  const Vec3 exact = planes.empty() ? target : meeting_point(planes, from);
  const auto holds = [&](const Plane& plane) {
    return std::abs(plane.distance_to(exact)) < 1e-6 * most;
  };
  is_even_[survivor] = static_cast<char>(!std::ranges::all_of(planes, holds) ||
                                         glm::distance(exact, target) > 2 * most);
  if (!is_even_[survivor]) target = exact;
  places_[survivor] = target;
  ways_[survivor] = (target - from) / std::max(1 - time, 1e-6);
}

double WallBack::collapse_time(Edge edge) const {
  const DotId a = survivor(edge.a);
  const DotId b = survivor(edge.b);
  const Vec3 along = plan_.backs.dots[edge.b] - plan_.backs.dots[edge.a];
  const double shrinking = glm::dot(ways_[a] - ways_[b], along);
  const double left = glm::dot(places_[b] - places_[a], along);
  if (shrinking > 0) return 1 + left / shrinking;
  return left < 0 ? 0 : std::numeric_limits<double>::infinity();
}

/// The face's sides, or only those that end in a survivor.
void WallBack::schedule(PolygonId face, DotId only_at) {
  DotId from = plan_.backs.polygon(face).back();
  for (const DotId to : plan_.backs.polygon(face)) {
    const Edge edge = Edge::between(std::exchange(from, to), to);
    if (only_at.valid() && survivor(edge.a) != only_at && survivor(edge.b) != only_at) continue;
    if (const double time = collapse_time(edge); time <= 1 + 1e-9) events_.push({time, edge});
  }
}

/// The surface must stay a manifold, and the faces that are left must have a common way back.
bool WallBack::can_collapse(DotId one, DotId other) const {
  Polygons faces = faces_at(one);
  for (const PolygonId face : faces_at(other)) faces.push_back(face);
  // This keeps the work in step with the mesh's size where a whole tube or ball closes up.
  constexpr std::size_t most_faces = 40;
  if (faces.size() > most_faces) return false;
  std::vector<Plane> planes;
  std::map<std::pair<DotId, DotId>, int> sides;
  int faces_along = 0;
  for (const PolygonId face : sorted(std::move(faces))) {
    Dots dots = outline(face);
    const std::size_t count = dots.size();
    if (count < 3) continue;
    std::ranges::replace(dots, other, one);
    drop_doubled_corners(dots);
    faces_along += static_cast<int>(dots.size() < count);
    if (dots.size() < 3) continue;
    if (std::ranges::count(dots, one) > 1) return false;
    const std::size_t at = std::ranges::find(dots, one) - dots.begin();
    if (++sides[{one, dots[(at + 1) % dots.size()]}] > 1 ||
        ++sides[{dots[(at + dots.size() - 1) % dots.size()], one}] > 1)
      return false;
    planes.push_back({plan_.normals[face], plan_.normals[face]});
  }
  const bool is_open = on_rim_[one] || on_rim_[other];
  const auto open_sides = std::ranges::count_if(sides, [&](const auto& side) {
    return !sides.contains({side.first.second, side.first.first});
  });
  if (open_sides != (is_open ? 2 : 0) || (on_rim_[one] && on_rim_[other] && faces_along != 1) ||
      planes.size() < (is_open ? 1 : 3))
    return false;
  const Vec3 step = meeting_point(planes, Vec3(0));
  return glm::length(step) < 4 && std::ranges::all_of(planes, [&](const Plane& plane) {
           return std::abs(plane.distance_to(step)) < 0.4;
         });
}

void WallBack::collapse(Edge edge, double time) {
  const auto [kept, gone] = Edge::between(survivor(edge.a), survivor(edge.b));
  // A jam may clear when its neighbors collapse at about the same time. After that, all that
  // follows there would only be undone by narrowing.
  if (time > 1.1 * std::min(jammed_at_[kept], jammed_at_[gone]) || !can_collapse(kept, gone)) {
    const double since = std::min({time, jammed_at_[kept], jammed_at_[gone]});
    if (time <= 1.1 * since) jammed_at_[kept] = jammed_at_[gone] = since;
    return jams_.push_back({edge, time, time > 1.1 * since});
  }
  jammed_at_[kept] = jammed_at_[gone] = no_jam;

  const Vec3 place = (place_at(kept, time) + place_at(gone, time)) / 2.0;
  Polygons faces = faces_at(kept);
  for (const PolygonId face : faces_at(gone)) faces.push_back(face);
  Dots dots(members(kept).begin(), members(kept).end());
  dots.insert(dots.end(), members(gone).begin(), members(gone).end());
  clusters_.join(kept, gone);
  members_.erase(gone);
  merged_faces_.erase(gone);
  members_[kept] = std::move(dots);
  on_rim_[kept] |= on_rim_[gone];

  faces = sorted(std::move(faces));
  Dots changed{kept};
  std::erase_if(faces, [&](PolygonId face) {
    const Dots left = outline(face);
    if (left.size() < 3) changed.insert(changed.end(), left.begin(), left.end());
    return left.size() < 3;
  });
  merged_faces_[kept] = std::move(faces);
  // The third corner of a triangle that is used up no longer has to keep to its plane.
  for (const DotId dot : sorted(std::move(changed))) {
    Polygons left = faces_at(dot);
    std::erase_if(left, [&](PolygonId face) { return outline(face).size() < 3; });
    if (left.empty()) continue;
    merged_faces_[dot] = left;
    members_.try_emplace(dot, Dots{dot});
    aim(dot, dot == kept ? place : place_at(dot, time), time);
    for (const PolygonId face : left) schedule(face, dot);
  }
}

}  // namespace ved::ops
