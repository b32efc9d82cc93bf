#include "ops/edit/wall/fitting.hpp"

#include "ops/check/piercing.hpp"
#include "ops/flaws.hpp"
#include "ved/base/error.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/model/mesh_builder.hpp"

// The back is moved by the full thickness first. Wherever it then turns inside out, or passes
// through its own shell, the wall is made thinner, and the back is moved again. At first only the
// faces that close the gap give way, and stay flat. If that does not help, all around a dot do.

namespace ved::ops {
namespace {

constexpr int rounds_by_face = 8;
constexpr double retreat = 0.75;

/// Below this share of the thickness, a wall that passes through another is left to do so.
constexpr double thinnest_share = 0.01;

}  // namespace

WallFitting::WallFitting(const WallPlan& plan, double thickness, Piercing piercing,
                         Progress* progress)
    : plan_(plan),
      thickness_(thickness),
      progress_(progress),
      depths_{std::vector(plan.backs.polygon_count(), thickness),
              std::vector(plan.backs.dot_count(), thickness)},
      next_(depths_),
      shells_(linked_dots(plan.backs)) {
  constexpr int most_rounds = 100;
  for (;; ++round_) {
    if (round_ == most_rounds) fail("the wall would fold over itself at any thickness");
    back_.emplace(plan_, depths_, progress_);
    if (!narrow_at_jams() && !narrow_at_folds() &&
        (piercing == Piercing::allowed || !narrow_at_piercings()))
      break;
    smooth_depths();
    depths_ = next_;
  }
}

/// The depth may rise from a narrowed dot by no more than the distance from it. On a fine mesh, the
/// dots around it would otherwise stand out as spikes.
void WallFitting::smooth_depths() {
  const Mesh& mesh = plan_.backs;
  const Buckets<DotId> neighbors(mesh.dot_count(), [&](const auto& put) {
    for (const PolygonId face : watched(mesh.polygon_ids(), progress_)) {
      DotId from = mesh.polygon(face).back();
      for (const DotId to : mesh.polygon(face)) put(std::exchange(from, to), to);
    }
  });
  using Entry = std::pair<double, DotId>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> waiting;
  for (const DotId dot : watched(mesh.dot_ids(), progress_)) {
    if (next_.dots[dot] < depths_.dots[dot]) waiting.emplace(next_.dots[dot], dot);
  }
  while (!waiting.empty()) {
    stop_if_canceled(progress_);
    const auto [depth, dot] = waiting.top();
    waiting.pop();
    if (depth > next_.dots[dot]) continue;
    for (const DotId other : neighbors[dot]) {
      const double most = depth + glm::distance(mesh.dots[dot], mesh.dots[other]);
      if (most < next_.dots[other]) waiting.emplace(next_.dots[other] = most, other);
    }
  }
}

void WallFitting::narrow_face(PolygonId face, double share) {
  next_.faces[face] = std::min(next_.faces[face], depths_.faces[face] * share);
}

void WallFitting::narrow_dot(DotId dot, double share) {
  const DotId survivor = back_->survivor(dot);
  const double depth = back_->least_depth(survivor) * share;
  for (const DotId member : back_->members(survivor))
    next_.dots[member] = std::min(next_.dots[member], depth);
}

/// Narrows what takes a dot along a unit vector.
void WallFitting::narrow_toward(DotId dot, const Vec3& toward, double share) {
  const DotId survivor = back_->survivor(dot);
  Polygons faces = back_->faces_at(survivor);
  const bool is_curved = faces.size() > 6;
  std::erase_if(faces, [&](PolygonId face) { return glm::dot(plan_.normals[face], toward) < 0.7; });
  if (round_ >= rounds_by_face || is_curved || faces.empty() || !back_->follows_each_face(survivor))
    return narrow_dot(dot, share);
  for (const PolygonId face : faces) narrow_face(face, share);
}

bool WallFitting::narrow_at_jams() {
  for (const auto& [edge, time, is_late] : watched(back_->jams(), progress_)) {
    const Vec3 along = unit_or_zero(plan_.backs.dots[edge.b] - plan_.backs.dots[edge.a]);
    const auto advance = [&](DotId dot) {
      return glm::dot(back_->places()[back_->survivor(dot)] - plan_.backs.dots[dot], along);
    };
    const double share = 0.9 * std::max(time, 0.01);
    const double least = std::max(advance(edge.a), -advance(edge.b)) / 4;
    if (advance(edge.a) >= least || round_ >= rounds_by_face) narrow_toward(edge.a, along, share);
    if (-advance(edge.b) >= least || round_ >= rounds_by_face) narrow_toward(edge.b, -along, share);
    if (round_ == 0 && !is_late) limit_ = std::max(limit_, time * thickness_);
  }
  return !back_->jams().empty();
}

bool WallFitting::narrow_at_folds() {
  bool found = false;
  const auto narrow_all = [&](std::span<const DotId> dots) {
    for (const DotId dot : dots) narrow_dot(dot, retreat);
    found = true;
  };
  for (const PolygonId face : watched(plan_.backs.polygon_ids(), progress_)) {
    const Dots dots = back_->outline(face);
    if (dots.size() < 3) continue;
    const Outline outline(back_->places(), dots);
    const bool is_turned = glm::dot(area_vector(outline), area_vector({plan_.backs, face})) <= 0;
    if ((is_turned || is_flawed(outline)) && !is_flawed({plan_.backs, face}))
      narrow_all(culprits(face));
  }
  for (const auto& [a, b] : watched(plan_.rim, progress_)) {
    const std::array corners{plan_.backs.dots[a], plan_.backs.dots[b],
                             back_->places()[back_->survivor(b)],
                             back_->places()[back_->survivor(a)]};
    const std::array order{DotId(0), DotId(1), DotId(2), DotId(3)};
    // A side that is merely twisted, or has no area, is mended later.
    const Outline side(corners, order);
    if (!is_convex(side) && crosses_itself(side) && !is_twisted(side)) narrow_all(std::array{a, b});
  }
  return found;
}

/// The dots of the sides of a folded face that cross, or else all of its dots.
Dots WallFitting::culprits(PolygonId face) const {
  constexpr std::size_t most_to_compare = 1000;
  const Dots dots = back_->outline(face);
  const Outline outline(back_->places(), dots);
  Dots crossing;
  for (std::size_t i = 0; i < dots.size() && dots.size() <= most_to_compare; ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (segments_cross(outline[i], outline[outline.next(i)], outline[j], outline[outline.next(j)],
                         plan_.normals[face]))
        crossing.insert(crossing.end(), {dots[i], dots[outline.next(i)], dots[j], dots[j + 1]});
    }
  }
  return crossing.empty() ? dots : crossing;
}

/// The front, and then what is left of the back. `sources` gets the face that each polygon is from.
Mesh WallFitting::both_sides(const WallBack& back, Polygons& sources) const {
  MeshBuilder both;
  both.append(plan_.backs);
  sources = all_polygons(plan_.backs);
  both.dots.insert(both.dots.end(), back.places().begin(), back.places().end());
  for (const PolygonId face : watched(plan_.backs.polygon_ids(), progress_)) {
    Dots dots = back.outline(face);
    if (dots.size() < 3) continue;
    for (DotId& dot : dots) dot.value += plan_.backs.dot_count();
    both.add_polygon(dots, {});
    sources.push_back(face);
  }
  return both.finish();
}

/// Finds the faces that pass through each other however thin the wall is, as where a shell touches
/// itself. Narrowing would not help them.
void WallFitting::find_hopeless_pairs() {
  const double thinnest = thinnest_share * thickness_;
  const Depths depths{std::vector(depths_.faces.size(), thinnest),
                      std::vector(depths_.dots.size(), thinnest)};
  Polygons sources;
  const Mesh both = both_sides(WallBack(plan_, depths, progress_), sources);
  is_tangled_.resize(plan_.backs.dot_count());
  const auto note = [&](FacePair pair) {
    const auto [one, other] = std::minmax(sources[pair.first], sources[pair.second]);
    if (shell_of(one) != shell_of(other)) return false;
    if (pair.second < plan_.backs.polygon_count()) is_tangled_[shell_of(one)] = 1;
    hopeless_.emplace(one, other);
    return false;
  };
  piercing_pairs(both, note, Phase(progress_));
}

bool WallFitting::narrow_at_piercings() {
  Polygons sources;
  const Mesh both = both_sides(*back_, sources);
  const auto is_back = [&](PolygonId id) { return id >= plan_.backs.polygon_count(); };
  // Separate shells may well be meant to overlap, and so may one whose front passes through itself.
  const auto matter = [&](FacePair pair) {
    const auto [one, other] = std::minmax(sources[pair.first], sources[pair.second]);
    if (!is_back(pair.second) || shell_of(one) != shell_of(other)) return false;
    if (is_tangled_.empty()) find_hopeless_pairs();
    return !is_tangled_[shell_of(one)] && !hopeless_.contains({one, other});
  };
  for (const auto& [one, other] : piercing_pairs(both, matter, Phase(progress_))) {
    stop_if_canceled(progress_);
    bool has_cause = narrow_at_piercing(sources[other], sources[one], is_back(one), {both, one});
    if (is_back(one) && narrow_at_piercing(sources[one], sources[other], true, {both, other}))
      has_cause = true;
    if (has_cause && round_ < 2 * rounds_by_face) continue;
    for (const PolygonId id : {one, other}) {
      if (!is_back(id)) continue;
      for (const DotId dot : plan_.backs.polygon(sources[id])) {
        if (may_narrow(dot)) narrow_dot(dot, retreat);
      }
    }
  }
  return next_.dots != depths_.dots || next_.faces != depths_.faces;
}

bool WallFitting::may_narrow(DotId dot) const {
  return back_->least_depth(back_->survivor(dot)) > thinnest_share * thickness_;
}

/// Holds back the dots of a back face that have gone through the plane of `other`, which is a side
/// of the face `through`. False if there are none.
bool WallFitting::narrow_at_piercing(PolygonId face, PolygonId through, bool is_back,
                                     const Outline& other) {
  const Vec3& normal = plan_.normals[through];
  const Plane front{center({plan_.backs, through}), normal};
  const Plane now{center(other), normal};
  bool found = false;
  for (const DotId dot : plan_.backs.polygon(face)) {
    const double before = front.distance_to(plan_.backs.dots[dot]);
    const double after = now.distance_to(back_->places()[back_->survivor(dot)]);
    if (before < 1e-6 * thickness_ || after > 0) continue;
    found = true;
    if (!may_narrow(dot)) continue;
    const double time = before / (before - after);
    const double share = std::max(0.9 * time, 0.5);
    narrow_toward(dot, -normal, share);
    if (is_back && depths_.faces[through] > thinnest_share * thickness_)
      narrow_face(through, share);
  }
  return found;
}

Narrowing WallFitting::narrowing() const {
  Narrowing found{.has_room = round_ == 0, .limit = limit_};
  if (found.has_room) return found;
  const auto is_full = [&](PolygonId face) { return depths_.faces[face] == thickness_; };
  for (const DotId dot : watched(plan_.backs.dot_ids(), progress_)) {
    if (back_->survivor(dot) != dot) continue;
    const double depth = back_->least_depth(dot);
    if (depth < thickness_) found.add({.dots = 1, .least_width = depth, .limit = depth});
    if (depth == thickness_ || (depths_.dots[dot] == thickness_ && back_->follows_each_face(dot) &&
                                std::ranges::any_of(back_->faces_at(dot), is_full)))
      found.has_room = true;
  }
  return found;
}

}  // namespace ved::ops
