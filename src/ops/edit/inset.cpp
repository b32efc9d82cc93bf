#include <algorithm>

#include "ops/edit/offset/offset.hpp"
#include "ops/edit/offset/refill.hpp"
#include "ops/flaws.hpp"
#include "ops/neighborhood.hpp"
#include "ved/base/error.hpp"
#include "ved/geometry/predicates.hpp"

namespace ved::ops {
namespace {

/// The mover for a dot on the rim.
Mover rim_mover(const Topology& topology, const Fan& fan) {
  const Corner first = fan.corners.front();
  const Corner last = fan.corners.back();
  topology.require_area(first);
  topology.require_area(last);
  Mover mover{.origin = topology.dot(first), .before = topology.previous(last), .after = first};
  if (fan.corners.size() == 2 &&
      glm::dot(topology.normal(first), topology.normal(last)) < 1 - 1e-9) {
    // Only along the crease between them does the dot stay in both faces.
    const Vec3 crease = topology.direction(last);
    if (std::min(glm::dot(crease, topology.inward(mover.after)),
                 glm::dot(crease, topology.inward(mover.before))) > 0.1) {
      mover.rail = crease;
      mover.rail_end = topology.next(last);
    }
  }
  return mover;
}

/// What an inset has done to a mesh.
struct InsetResult {
  Renumbering numbers;
  std::size_t more_faces = 0;  ///< Inner faces that replace no old one. They come last.
  Narrowing narrowing;
};

/// The inner faces, and the border around them.
class InsetFaces {
 public:
  InsetFaces(Mesh& mesh, const Offset& offset, const Polygons& faces, Progress* progress)
      : plan_(offset.plan()),
        topology_(plan_.topology),
        rewrite_(mesh, progress),
        dots_(offset, rewrite_) {
    for (DotId dot(plan_.first_mover()); dot < plan_.dot_count(); ++dot.value) dots_(dot);
    const auto outline_of = [&](PolygonId face) { return dots_.outline(face); };
    const std::vector<Refill> refills = refill_flats(plan_, rewrite_, outline_of);
    Marks is_refilled(mesh.polygon_count());
    for (const Refill& refill : refills) {
      for (const PolygonId face : refill.faces) is_refilled[face] = 1;
    }
    for (const PolygonId face : watched(faces, progress, 0.3, 0.6)) {
      if (!is_refilled[face]) put_inner(face);
    }
    for (const Corner side : watched(topology_.corners(), progress, 0.6, 0.9)) {
      if (plan_.is_front(side)) add_border(side);
    }
    for (const Refill& refill : refills) put_refill(refill);
  }

  /// The dots of the mesh at which a polygon came out with an error.
  const Dots& flawed_dots() const { return flawed_; }

  InsetResult apply() { return {rewrite_.apply(), more_faces_}; }

 private:
  void put_inner(PolygonId face) {
    const Dots outline = dots_.outline(face);
    if (outline.size() < 3) return rewrite_.erase(face);
    const Outline before(topology_.mesh(), face);
    if (is_flawed({rewrite_.dots(), outline}) && !is_flawed(before))
      flawed_.insert(flawed_.end(), before.corners.begin(), before.corners.end());
    rewrite_.put(face, outline);
  }

  void put_refill(const Refill& refill) {
    for (const PolygonId face : refill.faces) rewrite_.erase(face);
    for (std::size_t i = 0; i < refill.outlines.size(); ++i) {
      rewrite_.put(refill.faces[std::min(i, refill.faces.size() - 1)], refill.outlines[i]);
      more_faces_ += static_cast<std::size_t>(i >= refill.faces.size());
    }
  }

  void add_border(Corner side) {
    const Corner end = topology_.next(side);
    const DotId from = topology_.dot(side);
    const DotId to = topology_.dot(end);
    if (dots_.in(side) != dots_.out(side))
      rewrite_.add_from(topology_.face(side), std::array{from, dots_.out(side), dots_.in(side)});
    const std::array quad{from, to, dots_.in(end), dots_.out(side)};
    const auto add = [&](std::span<const DotId> piece) {
      if (is_flawed({rewrite_.dots(), piece})) flawed_.insert(flawed_.end(), {from, to});
      rewrite_.add_from(topology_.face(side), piece);
    };
    if (quad[2] == quad[3]) return add(std::span(quad).first(3));
    if (!is_twisted({rewrite_.dots(), quad})) return add(quad);
    add(std::span(quad).first(3));
    add(std::array{quad[0], quad[2], quad[3]});
  }

  const OffsetPlan& plan_;
  const Topology& topology_;
  Rewrite rewrite_;
  OffsetDots dots_;
  std::size_t more_faces_ = 0;
  Dots flawed_;
};

OffsetPlan inset_plan(const Topology& topology) {
  OffsetPlan plan(topology);
  std::size_t rim = 0;
  for (const Corner side : watched(topology.corners(), topology.progress())) {
    if (topology.across(side).valid()) continue;
    plan.roles[side] = SideRole::front;
    ++rim;
  }
  if (rim == 0)
    fail("the faces form a closed surface, which has no rim; each=yes insets them one by one");
  require_room(topology.mesh(), {rim, rim, 4 * rim});

  const SharedArray<Style>& styles = topology.mesh().styles;
  plan.find_seams([&](PolygonId one, PolygonId other) { return styles[one] == styles[other]; });
  plan.movers.reserve(rim);
  topology.for_each_fan([&](const Fan& fan) {
    if (fan.closed) return;
    const DotId dot = plan.add(rim_mover(topology, fan));
    for (const Corner corner : fan.corners) plan.in[corner] = plan.out[corner] = dot;
  });
  return plan;
}

struct Inset {
  double amount = 0;
  Grouping grouping = Grouping::together;
  bool may_cut = true;
};

InsetResult inset_faces(Mesh& mesh, const Polygons& faces, Inset how, Progress* progress) {
  const Topology topology(mesh, faces, how.grouping, progress);
  OffsetPlan plan = inset_plan(topology);
  Offset offset(plan, how.amount);
  if (const auto cuts = offset.helpful_cuts(); how.may_cut && !cuts.empty()) {
    Mesh finer = mesh;
    cut_edges(finer, cuts, Phase(progress));
    how.may_cut = false;
    InsetResult result = inset_faces(finer, faces, how, progress);
    mesh = std::move(finer);
    return result;
  }

  for (int attempt = 0;; ++attempt) {
    InsetFaces built(mesh, offset, faces, progress);
    if (built.flawed_dots().empty()) {
      InsetResult result = built.apply();
      result.narrowing = offset.narrowing();
      return result;
    }
    if (attempt == Offset::most_retries) {
      fail("the faces fold back on each other at dot {}; each=yes insets them one by one",
           built.flawed_dots()[0].value);
    }
    offset.narrow_at(built.flawed_dots());
  }
}

}  // namespace

Polygons inset(Mesh& mesh, const Polygons& faces, double amount, Grouping grouping,
               Progress* progress, Narrowing* narrowing) {
  InsetResult result;
  Polygons chosen = faces_among(mesh, faces);
  // A face without area has no inside to shrink into. Alone, it is refused with that cause.
  const auto lacks_area = [&](PolygonId id) { return !has_area({mesh, id}); };
  if (grouping == Grouping::each && !std::ranges::all_of(chosen, checking(lacks_area, progress)))
    std::erase_if(chosen, checking(lacks_area, progress));
  Polygons inner = edit_locally(mesh, chosen, [&](Mesh& part, const Polygons& shrunk) {
    result = inset_faces(part, shrunk, {amount, grouping}, progress);
    return std::move(result.numbers);
  });
  if (narrowing != nullptr) narrowing->add(result.narrowing);
  for (std::size_t id = mesh.polygon_count() - result.more_faces; id < mesh.polygon_count(); ++id)
    inner.emplace_back(id);
  return inner;
}

}  // namespace ved::ops
