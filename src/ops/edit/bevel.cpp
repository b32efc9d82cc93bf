#include <algorithm>
#include <map>

#include "ops/edit/bevel_ends.hpp"
#include "ops/edit/offset_limit.hpp"
#include "ops/edit/rounding.hpp"
#include "ops/geometry.hpp"
#include "ops/tidy/doubles.hpp"
#include "ved/base/error.hpp"
#include "ved/base/portable_math.hpp"

// The idea: a bevel takes dots apart, and fills the gaps. The faces shrink to the new ends of their
// sides. A strip then fills the gap along each beveled edge, and a cap any gap that is left at the
// dot. To round it, each end of a strip becomes an arc, which whatever borders it follows.
//
// A two-sided sheet is beveled on its front, and its back is made to match. A two-sided face on an
// edge of a one-sided surface is a fin: it takes no part, but its root follows that edge.

namespace ved::ops {
namespace {

/// All faces but fins and backs.
Polygons faces_to_bevel(const Mesh& mesh, const Doubles& doubles, Progress* progress) {
  Polygons faces = all_polygons(mesh);
  const auto is_two_sided = [&](PolygonId id) { return doubles.is_two_sided(id); };
  if (std::ranges::none_of(faces, is_two_sided)) return faces;
  const EdgeTable table(mesh, progress);
  Marks rooted(mesh.polygon_count());
  for (const EdgeId edge : watched(table.ids(), progress)) {
    if (std::ranges::all_of(table.uses(edge), is_two_sided, &EdgeUse::polygon)) continue;
    for (const EdgeUse& use : table.uses(edge)) rooted[use.polygon] = 1;
  }
  std::erase_if(
      faces, [&](PolygonId id) { return is_two_sided(id) && (rooted[id] || doubles.is_back(id)); });
  return faces;
}

class Beveler {
 public:
  Beveler(Mesh& mesh, const Bevel& how, Progress* progress)
      : how_(how),
        progress_(progress),
        doubles_(mesh, progress),
        topology_(mesh, faces_to_bevel(mesh, doubles_, progress), Grouping::together, progress),
        rewrite_(mesh, progress),
        beveled_(mesh.corners.size()),
        ends_(topology_, beveled_, how.amount, rewrite_) {}

  Polygons bevel_edges(const Edges& edges) {
    std::vector<EdgeId> chosen;
    for (const Edge edge : watched(edges, progress_, 0.15, 0.2)) {
      const EdgeId id = topology_.edges().find(edge);
      if (faces_along(id) >= 2) chosen.push_back(id);
    }
    if (chosen.empty()) fail("an edge needs a face on both sides to be beveled");
    const auto is_flat = [&](EdgeId id) {
      return std::ranges::any_of(topology_.edges().uses(id), [&](const EdgeUse& use) {
        return is_flat_seam(topology_, Corner(use.corner));
      });
    };
    if (std::ranges::all_of(chosen, checking(is_flat, progress_))) {
      how_.segments = 1;
    } else {
      std::erase_if(chosen, checking(is_flat, progress_));
    }

    Marks ends(topology_.mesh().dot_count());
    for (const EdgeId id : watched(chosen, progress_)) {
      for (const EdgeUse& use : topology_.edges().uses(id)) beveled_[use.corner] = 1;
      ends[topology_.edges()[id].a] = ends[topology_.edges()[id].b] = 1;
    }
    const std::size_t count = chosen.size() * how_.segments;
    require_room(topology_.mesh(), {count, count, 8 * count});
    take_apart(ends, 1);
    return finish();
  }

  Polygons bevel_dots(const Dots& dots) {
    require_room(topology_.mesh(), {2 * dots.size(), dots.size(), 6 * dots.size()});
    take_apart(marks_of(topology_.mesh().dot_count(), dots), 0);
    if (rewrite_.dots().size() == topology_.mesh().dot_count())
      fail("a dot must be a face's corner to be beveled");
    return finish();
  }

 private:
  std::ptrdiff_t faces_along(EdgeId edge) const {
    return std::ranges::count_if(topology_.edges().uses(edge), [&](const EdgeUse& use) {
      return topology_.face(Corner(use.corner)).valid();
    });
  }

  void take_apart(const Marks& dots, std::ptrdiff_t least_beveled) {
    std::size_t corners_done = 0;
    topology_.for_each_fan([&](const Fan& fan) {
      corners_done += fan.corners.size();
      report(progress_, 0.2 + 0.4 * corners_done / topology_.corners().size());
      if (!dots[topology_.dot(fan.corners[0])]) return;
      for (const Corner corner : fan.corners) require_manifold(corner);
      std::vector<Corner> spokes = fan.corners;
      std::erase_if(spokes, [&](Corner corner) { return !beveled_[corner]; });
      if (std::ssize(spokes) < least_beveled) return;
      ends_.take_apart(fan, std::ssize(spokes));
      if (how_.segments > 1) add_arcs(fan, spokes);
      add_cap(fan);
    });
  }

  void require_manifold(Corner corner) const {
    topology_.require_area(corner);
    for (const Corner side : {corner, topology_.previous(corner)}) {
      const EdgeId id = topology_.edges().after_corner(side);
      if (faces_along(id) == (topology_.across(side).valid() ? 2 : 1)) continue;
      const Edge edge = topology_.edges()[id];
      fail("cannot bevel at edge {}-{}: {}", edge.a.value, edge.b.value,
           faces_along(id) > 2 ? "more than two faces meet there"
                               : "its faces are flipped against each other");
    }
  }

  /// Where a side starts now, on the face across it.
  DotId start_across(Corner side) const { return ends_.in(topology_.next(topology_.across(side))); }

  double turn_at(Corner side) const {
    const Vec3& other = topology_.normal(topology_.across(side));
    return portable::acos(std::clamp(glm::dot(topology_.normal(side), other), -1.0, 1.0));
  }

  void add_arcs(const Fan& fan, const std::vector<Corner>& spokes) {
    normals_.clear();
    for (const Corner corner : fan.corners) {
      for (const DotId dot : {ends_.out(corner), ends_.in(corner)})
        normals_.try_emplace(dot, 0).first->second += topology_.normal(corner);
    }
    for (const Corner side : spokes) {
      const DotId from = ends_.out(side);
      const DotId to = start_across(side);
      if (from == to || detours_.contains({from, to})) continue;
      const SurfacePoint start{rewrite_.dots()[from], topology_.normal(side)};
      const SurfacePoint end{rewrite_.dots()[to], topology_.normal(topology_.across(side))};
      // Two strips meet in one miter at the dot. More stop short of it, and leave room for a dome.
      Vec3 corner = topology_.position(side);
      double turn = (turn_at(spokes.front()) + turn_at(spokes.back())) / 2;
      if (spokes.size() > 2) {
        const Vec3 way = topology_.direction(side);
        corner += way * std::max(glm::dot(start.position - corner, way),
                                 glm::dot(end.position - corner, way));
        turn = turn_at(side);
      }
      Dots arc;
      for (const SurfacePoint& point : fillet(start, corner, end, turn, how_.segments)) {
        arc.push_back(rewrite_.add_dot(point.position, topology_.dot(side)));
        normals_[arc.back()] = point.normal;
      }
      detours_[{to, from}] = Dots(arc.rbegin(), arc.rend());
      detours_[{from, to}] = std::move(arc);
    }
  }

  void add_cap(const Fan& fan) {
    const Corner source = fan.corners[0];
    Dots ring;
    for (const Corner corner : fan.corners)
      ring.insert(ring.end(), {ends_.out(corner), ends_.in(corner)});
    drop_doubled_corners(ring);
    for (const Dots& loop : simple_loops(ring)) {
      const Dots cap = how_.segments > 1 ? with_detours(loop) : loop;
      const Outline outline(rewrite_.dots(), cap);
      if (cap.size() > loop.size() && (warp(outline) > fold_tolerance || crosses_itself(outline))) {
        std::vector<Vec3> normals;
        for (const DotId dot : cap) normals.push_back(unit_or_zero(normals_.at(dot)));
        for (const Dots& face : dome(rewrite_, cap, normals, how_.segments, topology_.dot(source)))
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
  }

  /// On a flat surface, a cap can be a mere line. Then the neighbor along its longest side takes
  /// its other dots instead.
  void add_detour(Dots cap) {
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

  Dots with_detours(const Dots& outline) const {
    Dots dots;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      dots.push_back(outline[i]);
      const auto detour = detours_.find({outline[i], outline[(i + 1) % outline.size()]});
      if (detour != detours_.end())
        dots.insert(dots.end(), detour->second.begin(), detour->second.end());
    }
    return dots;
  }

  void add_face(const Dots& outline, Corner source) {
    const PolygonId face = topology_.face(source);
    made_.push_back(rewrite_.add_from(face, outline));
    if (doubles_.is_two_sided(face))
      made_.push_back(rewrite_.add_from(doubles_.twin(face), reversed(outline)));
  }

  /// The end of a strip where `side` starts, from its face to the one across.
  Dots strip_end(Corner side) const {
    const DotId to = start_across(side);
    Dots row{ends_.out(side)};
    if (const auto arc = detours_.find({row[0], to}); how_.segments > 1 && arc != detours_.end())
      row.insert(row.end(), arc->second.begin(), arc->second.end());
    row.resize(how_.segments + 1, to);
    return row;
  }

  void add_strip(Corner side) {
    const Dots near = strip_end(side);
    const Dots far = strip_end(topology_.across(side));
    for (std::size_t i = 0; i + 1 < near.size(); ++i) {
      Dots strip{far.rbegin()[i], near[i], near[i + 1], far.rbegin()[i + 1]};
      if (how_.segments == 1) strip = with_detours(strip);
      // At a dot with only two edges, both sides of the strip can end in one dot.
      drop_doubled_corners(strip);
      if (strip.size() < 3)
        fail("cannot bevel edge {}-{}: its faces leave no room for a strip",
             topology_.dot(side).value, topology_.dot(topology_.next(side)).value);
      add_face(strip, side);
    }
  }

  DotId middle_of_strip_end(Corner side) {
    const Dots row = strip_end(side);
    const DotId one = row[(row.size() - 1) / 2];
    const DotId other = row[row.size() / 2];
    if (one == other) return one;
    return rewrite_.add_dot((rewrite_.dots()[one] + rewrite_.dots()[other]) / 2.0,
                            topology_.dot(side));
  }

  /// For each dot, the one that fins use in its place.
  Dots fin_roots() {
    Dots roots = all_dots(topology_.mesh());
    for (const Corner side : watched(topology_.corners(), progress_)) {
      const EdgeId edge = topology_.edges().after_corner(side);
      const DotId dot = topology_.dot(side);
      if (!edge.valid() || doubles_.is_two_sided(topology_.face(side)) || roots[dot] != dot ||
          faces_along(edge) == std::ssize(topology_.edges().uses(edge)))
        continue;
      roots[dot] = beveled_[side] ? middle_of_strip_end(side) : ends_.out(side);
      const Corner end = topology_.next(side);
      if (!topology_.across(side).valid()) roots[topology_.dot(end)] = ends_.in(end);
    }
    return roots;
  }

  Polygons finish() {
    OffsetLimit limit(how_.amount);
    for (const Corner side : watched(topology_.corners(), progress_, 0.6, 0.75)) {
      const Corner end = topology_.next(side);
      limit.add_side(topology_.position(end) - topology_.position(side),
                     rewrite_.dots()[ends_.in(end)] - rewrite_.dots()[ends_.out(side)]);
      if (beveled_[side] && side < topology_.across(side)) add_strip(side);
    }

    const Mesh& mesh = topology_.mesh();
    const Dots roots = fin_roots();
    Dots outline;
    Dots origins;
    for (const PolygonId face : watched(mesh.polygon_ids(), progress_, 0.75, 0.9)) {
      if (doubles_.is_back(face)) continue;
      outline.clear();
      origins.clear();
      for (std::size_t i = mesh.starts[face]; i < mesh.starts[face + 1]; ++i) {
        const Corner corner(i);
        outline.push_back(ends_.in(corner));
        if (ends_.out(corner) != outline.back()) outline.push_back(ends_.out(corner));
        if (doubles_.is_two_sided(face) && outline.back() == mesh.corners[i])
          outline.back() = roots[outline.back()];
        origins.resize(outline.size(), mesh.corners[i]);
      }
      if (std::ranges::equal(outline, mesh.polygon(face))) continue;
      limit.add_face(face, {rewrite_.dots(), origins}, {rewrite_.dots(), outline});
      outline = with_detours(outline);
      rewrite_.put(face, outline);
      if (doubles_.is_two_sided(face)) rewrite_.put(doubles_.twin(face), reversed(outline));
    }
    limit.require_met();
    return rewrite_.apply()(made_, progress_);
  }

  Bevel how_;
  Progress* progress_;
  Doubles doubles_;
  Topology topology_;
  Rewrite rewrite_;
  Marks beveled_;  ///< By side.
  BevelEnds ends_;
  std::map<std::pair<DotId, DotId>, Dots> detours_;  ///< By side: dots to pass on the way.
  std::map<DotId, Vec3> normals_;                    ///< Of the new dots of one fan.
  Polygons made_;
};

}  // namespace

Polygons bevel(Mesh& mesh, const Edges& edges, const Bevel& how, Progress* progress) {
  return Beveler(mesh, how, progress).bevel_edges(edges);
}

Polygons bevel(Mesh& mesh, const Dots& dots, double amount, Progress* progress) {
  return Beveler(mesh, {amount}, progress).bevel_dots(dots);
}

}  // namespace ved::ops
