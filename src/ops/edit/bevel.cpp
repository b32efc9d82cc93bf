#include <algorithm>
#include <map>

#include "ops/edit/offset_limit.hpp"
#include "ops/geometry.hpp"
#include "ops/rewrite.hpp"
#include "ops/topology.hpp"
#include "ved/model/error.hpp"

// The idea: a bevel takes dots apart, and fills the gaps. The edges at a dot are its spokes. A
// plain spoke gets one new end, which slides along it, and a beveled spoke one for each of its
// faces. The faces shrink to those new ends. A strip then fills the gap along each beveled edge,
// and a cap any gap that is left at the dot.

namespace ved::ops {
namespace {

class Beveler {
 public:
  Beveler(Mesh& mesh, double amount, Progress* progress)
      : amount_(amount),
        topology_(mesh, all_polygons(mesh)),
        rewrite_(mesh, progress),
        beveled_(mesh.corners.size()),
        in_(mesh.corners.to_vector()),
        out_(in_) {}

  Polygons bevel_edges(const Edges& edges) {
    Marks ends(topology_.mesh().dot_count());
    std::size_t count = 0;
    for (const Edge edge : edges) {
      const auto uses = topology_.edges().uses(topology_.edges().find(edge));
      if (uses.size() < 2) continue;
      for (const EdgeUse& use : uses) beveled_[use.corner] = 1;
      ends[edge.a] = ends[edge.b] = 1;
      ++count;
    }
    if (count == 0) fail("an edge needs a face on both sides to be beveled");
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
  /// A spoke that lies nearly straight on from a beveled edge meets its offset too far away.
  static constexpr double least_gain = 0.25;

  void take_apart(const Marks& dots, std::ptrdiff_t least_beveled) {
    topology_.for_each_fan([&](const Fan& fan) {
      if (!dots[topology_.dot(fan.corners[0])]) return;
      for (const Corner corner : fan.corners) require_manifold(corner);
      const auto beveled = std::count_if(fan.corners.begin(), fan.corners.end(),
                                         [&](Corner corner) { return beveled_[corner]; });
      if (beveled < least_beveled) return;
      place_plain_spokes(fan, beveled == 1);
      for (const Corner corner : fan.corners) place_beveled_spokes(corner);
      add_cap(fan);
    });
  }

  void require_manifold(Corner corner) const {
    topology_.require_area(corner);
    for (const Corner side : {corner, topology_.previous(corner)}) {
      if (topology_.faces_along(side) == (topology_.across(side).valid() ? 2 : 1)) continue;
      const Edge edge = topology_.edges()[topology_.edges().after_corner(side)];
      fail("cannot bevel at edge {}-{}: {}", edge.a.value, edge.b.value,
           topology_.faces_along(side) > 2
               ? "more than two faces meet there"
               : "its faces are flipped against each other, or two-sided");
    }
  }

  /// How far a corner's plain spoke must slide to lie 1 from its beveled one. Zero if it cannot.
  double slide_for(Corner corner) const {
    const Corner in = topology_.previous(corner);
    const Vec3 spoke = beveled_[in] ? topology_.direction(corner) : -topology_.direction(in);
    const double gain = glm::dot(spoke, topology_.inward(beveled_[in] ? in : corner));
    const bool runs_on = glm::dot(topology_.direction(in), topology_.direction(corner)) > 0;
    return std::abs(gain) < (runs_on ? least_gain : 1e-9) ? 0 : 1 / gain;
  }

  /// `before` has the spoke coming in, and `after` going out. At a border, one is not valid.
  void place_spoke(Corner before, Corner after, bool ends_one_edge) {
    std::vector<double> wishes;
    if (before.valid() && beveled_[before]) wishes.push_back(slide_for(before));
    if (after.valid() && beveled_[topology_.previous(after)]) wishes.push_back(slide_for(after));
    if (wishes.empty()) wishes.push_back(ends_one_edge ? 0 : 1);
    if (wishes.front() * wishes.back() <= 0) return;

    const Corner corner = after.valid() ? after : before;
    const Vec3 way = after.valid() ? topology_.direction(after)
                                   : -topology_.direction(topology_.previous(before));
    const DotId dot = add_dot(corner, way * (wishes.front() + wishes.back()) / 2.0);
    if (before.valid()) in_[before] = dot;
    if (after.valid()) out_[after] = dot;
  }

  void place_plain_spokes(const Fan& fan, bool ends_one_edge) {
    Corner before = fan.closed ? fan.corners.back() : Corner();
    for (const Corner after : fan.corners) {
      if (!beveled_[after]) place_spoke(before, after, ends_one_edge);
      before = after;
    }
    if (!fan.closed) place_spoke(before, Corner(), ends_one_edge);
  }

  void place_beveled_spokes(Corner corner) {
    const Corner in = topology_.previous(corner);
    const auto beside = [&](Corner side, DotId slid) {
      return slid != topology_.dot(corner) ? slid : add_dot(corner, topology_.inward(side));
    };
    if (beveled_[in] && beveled_[corner]) {
      in_[corner] = out_[corner] =
          add_dot(corner, miter(topology_.inward(in), topology_.inward(corner)));
    } else if (beveled_[in]) {
      in_[corner] = beside(in, out_[corner]);
    } else if (beveled_[corner]) {
      out_[corner] = beside(corner, in_[corner]);
    }
  }

  DotId add_dot(Corner corner, const Vec3& step) {
    return rewrite_.add_dot(topology_.position(corner) + step * amount_, topology_.dot(corner));
  }

  void add_cap(const Fan& fan) {
    Dots ring;
    for (const Corner corner : fan.corners) ring.insert(ring.end(), {out_[corner], in_[corner]});
    drop_doubled_corners(ring);
    for (const Dots& cap : simple_loops(ring)) {
      const Outline outline(rewrite_.dots(), cap);
      if (crosses_itself(outline)) {
        // Around a sharp tip, a cap can be too warped to pass as one polygon.
        const DotId hub = rewrite_.add_dot(center(outline), outline.corners);
        for (std::size_t i = 0; i < cap.size(); ++i)
          add_face({cap[i], cap[(i + 1) % cap.size()], hub}, fan.corners[0]);
      } else if (has_area(outline)) {
        add_face(cap, fan.corners[0]);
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
    made_.push_back(rewrite_.add_from(topology_.face(source), outline));
  }

  Polygons finish() {
    OffsetLimit limit(amount_);
    for (const Corner side : topology_.corners()) {
      const Corner end = topology_.next(side);
      limit.add_side(topology_.position(end) - topology_.position(side),
                     rewrite_.dots()[in_[end]] - rewrite_.dots()[out_[side]]);
      const Corner other = topology_.across(side);
      if (beveled_[side] && side < other) {
        // At a dot with only two edges, both sides of the strip can end in one dot.
        Dots strip = with_detours({in_[end], out_[side], in_[topology_.next(other)], out_[other]});
        drop_doubled_corners(strip);
        if (strip.size() < 3)
          fail("cannot bevel edge {}-{}: its faces leave no room for a strip",
               topology_.dot(side).value, topology_.dot(end).value);
        add_face(strip, side);
      }
    }

    const Mesh& mesh = topology_.mesh();
    Dots outline;
    Dots origins;
    for (const PolygonId face : mesh.polygon_ids()) {
      outline.clear();
      origins.clear();
      for (std::size_t corner = mesh.starts[face]; corner < mesh.starts[face + 1]; ++corner) {
        outline.push_back(in_[corner]);
        if (out_[corner] != in_[corner]) outline.push_back(out_[corner]);
        origins.resize(outline.size(), mesh.corners[corner]);
      }
      if (std::equal(outline.begin(), outline.end(), mesh.polygon(face).begin(),
                     mesh.polygon(face).end()))
        continue;
      limit.add_face(face, {rewrite_.dots(), origins}, {rewrite_.dots(), outline});
      rewrite_.put(face, with_detours(outline));
    }
    limit.require_met();
    return rewrite_.apply()(made_);
  }

  double amount_;
  Topology topology_;
  Rewrite rewrite_;
  Marks beveled_;  ///< By side.
  Dots in_;        ///< By corner: where the side that comes in now ends.
  Dots out_;       ///< By corner: where the side that goes out now starts.
  std::map<std::pair<DotId, DotId>, Dots> detours_;  ///< By side: dots to pass on the way.
  Polygons made_;
};

}  // namespace

Polygons bevel(Mesh& mesh, const Edges& edges, double amount, Progress* progress) {
  return Beveler(mesh, amount, progress).bevel_edges(edges);
}

Polygons bevel(Mesh& mesh, const Dots& dots, double amount, Progress* progress) {
  return Beveler(mesh, amount, progress).bevel_dots(dots);
}

}  // namespace ved::ops
