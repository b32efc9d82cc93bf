#include "ops/edit/bevel_faces.hpp"

#include <algorithm>

#include "ops/edit/offset/refill.hpp"
#include "ops/edit/rounding.hpp"
#include "ops/flaws.hpp"
#include "ops/geometry.hpp"
#include "ved/base/error.hpp"
#include "ved/base/portable_math.hpp"
#include "ved/geometry/predicates.hpp"

// A strip fills the gap along each beveled edge, and a cap any gap that is left at a dot. To round
// the bevel, each end of a strip becomes an arc, which whatever borders it follows. Where a side
// has collapsed, its strip is a triangle, or is gone.

namespace ved::ops {

BevelFaces::BevelFaces(Mesh& mesh, const Offset& offset, const Doubles& doubles, int segments,
                       Progress* progress)
    : plan_(offset.plan()),
      topology_(plan_.topology),
      wavefront_(offset.wavefront()),
      doubles_(doubles),
      segments_(segments),
      progress_(progress),
      rewrite_(mesh, progress),
      dots_(offset, rewrite_),
      next_mover_(plan_.first_mover()),
      origins_(all_dots(mesh)),
      merged_(mesh.dot_count()) {}

void BevelFaces::note_origins(DotId origin) {
  origins_.resize(rewrite_.dots().size(), origin);
  merged_.resize(origins_.size());
}

void BevelFaces::add_corner(const Fan& fan, std::size_t movers_end) {
  const DotId origin = topology_.dot(fan.corners[0]);
  for (; next_mover_ < movers_end; ++next_mover_) {
    const DotId mover = wavefront_.survivor(DotId(next_mover_));
    const DotId dot = dots_(mover);
    note_origins(origin);
    merged_[dot] = static_cast<char>(wavefront_.has_merged(mover));
  }
  if (segments_ > 1) {
    normals_.clear();
    std::vector<Corner> spokes;
    for (const Corner corner : fan.corners) {
      for (const DotId dot : {dots_.out(corner), dots_.in(corner)})
        normals_.try_emplace(dot, 0).first->second += topology_.normal(corner);
      if (plan_.is_front(corner)) spokes.push_back(corner);
    }
    for (const Corner side : spokes) add_arc(side, spokes);
  }
  add_cap(fan);
}

double BevelFaces::turn_at(Corner side) const {
  const Vec3& other = topology_.normal(topology_.across(side));
  return portable::acos(std::clamp(glm::dot(topology_.normal(side), other), -1.0, 1.0));
}

/// How far along its edge a strip starts, if it stops short of the dot.
double BevelFaces::setback_at(Corner side) const {
  const Corner other = topology_.across(side);
  const auto along = [&](DotId dot) {
    return glm::dot(wavefront_.places()[dot] - topology_.position(side), topology_.direction(side));
  };
  const std::array starts{along(plan_.out[side]), along(plan_.end_of(other))};
  const std::array ends{along(plan_.end_of(side)), along(plan_.out[other])};
  const double latest = std::max(starts[0], starts[1]);
  // The arcs at the two ends of a short strip must not pass each other.
  return latest < std::min(ends[0], ends[1]) ? latest : (starts[0] + starts[1]) / 2;
}

void BevelFaces::add_arc(Corner side, const std::vector<Corner>& spokes) {
  const DotId from = dots_.out(side);
  const DotId to = start_across(side);
  if (from == to) return;
  const SurfacePoint start{rewrite_.dots()[from], topology_.normal(side)};
  const SurfacePoint end{rewrite_.dots()[to], topology_.normal(topology_.across(side))};
  // Two strips meet in one miter at the dot. More stop short of it, and leave room for a dome.
  Vec3 corner = topology_.position(side);
  double turn = (turn_at(spokes.front()) + turn_at(spokes.back())) / 2;
  if (spokes.size() > 2) {
    corner += topology_.direction(side) * setback_at(side);
    turn = turn_at(side);
  }
  const std::vector<SurfacePoint> points = fillet(start, corner, end, turn, segments_);
  const auto [detour, is_new] = detours_.try_emplace({from, to});
  Dots& arc = detour->second;
  if (is_new) {
    for (const SurfacePoint& point : points)
      arc.push_back(rewrite_.add_dot(point.position, topology_.dot(side)));
    detours_[{to, from}] = Dots(arc.rbegin(), arc.rend());
  }
  for (std::size_t i = 0; i < std::min(arc.size(), points.size()); ++i)
    normals_.try_emplace(arc[i], points[i].normal);
}

void BevelFaces::add_cap(const Fan& fan) {
  const Corner source = fan.corners[0];
  Dots ring;
  for (const Corner corner : fan.corners)
    ring.insert(ring.end(), {dots_.out(corner), dots_.in(corner)});
  drop_doubled_corners(ring);
  for (const Dots& loop : simple_loops(ring)) {
    const Dots cap = segments_ > 1 ? with_detours(loop) : loop;
    const Outline outline(rewrite_.dots(), cap);
    if (cap.size() > loop.size() && (warp(outline) > fold_tolerance || crosses_itself(outline))) {
      std::vector<Vec3> normals;
      for (const DotId dot : cap) normals.push_back(unit_or_zero(normals_[dot]));
      for (const Dots& face : dome(rewrite_, cap, normals, segments_, topology_.dot(source)))
        add_face(face, source);
    } else if (crosses_itself(outline)) {
      // Around a sharp tip, a cap can be too warped to pass as one polygon.
      const DotId hub = rewrite_.add_dot(center(outline), outline.corners);
      for (std::size_t i = 0; i < cap.size(); ++i)
        add_face({cap[i], cap[(i + 1) % cap.size()], hub}, source);
    } else if (has_area(outline)) {
      add_face(cap, source);
    } else {
      add_detour(cap);
    }
  }
  note_origins(topology_.dot(source));
}

/// On a flat surface, a cap can be a mere line. Then the neighbor along its longest side takes its
/// other dots instead.
void BevelFaces::add_detour(Dots cap) {
  const Outline outline(rewrite_.dots(), cap);
  const auto length = [&](std::size_t side) {
    return glm::distance(outline[side], outline[outline.next(side)]);
  };
  std::size_t longest = 0;
  for (std::size_t side = 1; side < cap.size(); ++side) {
    if (length(side) > length(longest)) longest = side;
  }
  std::rotate(cap.begin(), cap.begin() + outline.next(longest), cap.end());
  detours_[{cap.front(), cap.back()}] = Dots(cap.begin() + 1, cap.end() - 1);
}

Dots BevelFaces::with_detours(const Dots& outline) const {
  Dots dots;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    dots.push_back(outline[i]);
    const auto detour = detours_.find({outline[i], outline[(i + 1) % outline.size()]});
    if (detour != detours_.end())
      dots.insert(dots.end(), detour->second.begin(), detour->second.end());
  }
  return dots;
}

/// The end of a strip where `side` starts, from its face to the one across.
Dots BevelFaces::strip_end(Corner side) {
  const DotId to = start_across(side);
  Dots row{dots_.out(side)};
  if (const auto arc = detours_.find({row[0], to}); segments_ > 1 && arc != detours_.end())
    row.insert(row.end(), arc->second.begin(), arc->second.end());
  row.resize(segments_ + 1, to);
  return row;
}

void BevelFaces::add_strip(Corner side) {
  const Corner other = topology_.across(side);
  // At a dot with only two edges, both sides of the strip can end in one dot.
  if (plan_.out[side] == plan_.end_of(other) && plan_.out[other] == plan_.end_of(side)) {
    fail("cannot bevel edge {}-{}: its faces leave no room for a strip", topology_.dot(side).value,
         topology_.dot(other).value);
  }
  const Dots near = strip_end(side);
  const Dots far = strip_end(other);
  for (std::size_t i = 0; i + 1 < near.size(); ++i) {
    Dots strip{far.rbegin()[i], near[i], near[i + 1], far.rbegin()[i + 1]};
    drop_doubled_corners(strip);
    if (strip.size() < 3) continue;
    if (segments_ == 1) strip = with_detours(strip);
    if (strip.size() == 4 && is_twisted({rewrite_.dots(), strip})) {
      add_face({strip[0], strip[1], strip[2]}, side);
      add_face({strip[0], strip[2], strip[3]}, side);
    } else {
      add_face(strip, side);
    }
  }
}

DotId BevelFaces::middle_of_strip_end(Corner side) {
  const Dots row = strip_end(side);
  const DotId one = row[(row.size() - 1) / 2];
  const DotId other = row[row.size() / 2];
  if (one == other) return one;
  const DotId middle =
      rewrite_.add_dot((rewrite_.dots()[one] + rewrite_.dots()[other]) / 2.0, topology_.dot(side));
  note_origins(topology_.dot(side));
  return middle;
}

/// For each dot, the one that fins use in its place.
Dots BevelFaces::fin_roots() {
  Dots roots = all_dots(topology_.mesh());
  for (const Corner side : watched(topology_.corners(), progress_)) {
    const DotId dot = topology_.dot(side);
    if (doubles_.is_two_sided(topology_.face(side)) || roots[dot] != dot) continue;
    const EdgeId edge = topology_.edges().after_corner(side);
    const auto takes_part = [&](const EdgeUse& use) {
      return topology_.face(Corner(use.corner)).valid();
    };
    if (!edge.valid() || std::ranges::all_of(topology_.edges().uses(edge), takes_part)) continue;
    roots[dot] = plan_.is_front(side) ? middle_of_strip_end(side) : dots_.out(side);
    const Corner end = topology_.next(side);
    if (!topology_.across(side).valid()) roots[topology_.dot(end)] = dots_.in(end);
  }
  return roots;
}

void BevelFaces::add_strips_and_faces() {
  for (const Corner side : watched(topology_.corners(), progress_, 0.6, 0.75)) {
    if (plan_.is_front(side) && side < topology_.across(side)) add_strip(side);
  }

  const Mesh& mesh = topology_.mesh();
  const Dots roots = fin_roots();
  const auto outline_of = [&](PolygonId face) {
    Dots outline = dots_.outline(face);
    if (doubles_.is_two_sided(face)) {
      for (DotId& dot : outline) dot = dot < roots.size() ? roots[dot] : dot;
      drop_doubled_corners(outline);
    }
    return outline.size() < 3 || std::ranges::equal(outline, mesh.polygon(face))
               ? outline
               : with_detours(outline);
  };

  Marks is_refilled(mesh.polygon_count());
  for (const auto& [faces, outlines] : refill_flats(plan_, rewrite_, outline_of)) {
    for (const PolygonId face : faces) {
      is_refilled[face] = 1;
      erase_face(face);
    }
    for (std::size_t i = 0; i < outlines.size(); ++i) {
      inspect(outlines[i]);
      put_face(faces[std::min(i, faces.size() - 1)], outlines[i]);
    }
  }
  for (const PolygonId face : watched(mesh.polygon_ids(), progress_, 0.75, 0.9)) {
    if (!mesh.is_face(face) || doubles_.is_back(face) || is_refilled[face]) continue;
    const Dots outline = outline_of(face);
    if (std::ranges::equal(outline, mesh.polygon(face))) continue;
    if (outline.size() < 3) {
      erase_face(face);
      continue;
    }
    if (!is_flawed({mesh, face})) inspect(outline);
    put_face(face, outline);
  }
}

/// Besides a flaw of its own, a polygon can repeat another's side, where two merged dots pinch the
/// surface.
void BevelFaces::inspect(const Dots& outline) {
  bool is_sound = !is_flawed({rewrite_.dots(), outline});
  DotId from = outline.back();
  for (const DotId to : outline) {
    const auto is_merged = [&](DotId dot) { return dot < merged_.size() && merged_[dot]; };
    if ((is_merged(from) || is_merged(to)) && !merged_sides_.insert(Edge{from, to}.key()).second)
      is_sound = false;
    from = to;
  }
  if (is_sound) return;
  for (const DotId dot : outline) {
    if (dot < origins_.size()) flawed_.push_back(origins_[dot]);
  }
}

void BevelFaces::add_face(const Dots& outline, Corner source) {
  note_origins(topology_.dot(source));
  inspect(outline);
  const PolygonId face = topology_.face(source);
  made_.push_back(rewrite_.add_from(face, outline));
  if (doubles_.is_two_sided(face))
    made_.push_back(rewrite_.add_from(doubles_.twin(face), reversed(outline)));
}

void BevelFaces::put_face(PolygonId face, const Dots& outline) {
  rewrite_.put(face, outline);
  if (doubles_.is_two_sided(face)) rewrite_.put(doubles_.twin(face), reversed(outline));
}

void BevelFaces::erase_face(PolygonId face) {
  rewrite_.erase(face);
  if (doubles_.is_two_sided(face)) rewrite_.erase(doubles_.twin(face));
}

Polygons BevelFaces::apply() { return rewrite_.apply()(made_, progress_); }

}  // namespace ved::ops
