#include <algorithm>

#include "ops/edit/bevel_ends.hpp"
#include "ops/edit/bevel_faces.hpp"
#include "ved/base/error.hpp"

// The idea: a bevel takes dots apart, and fills the gaps. `BevelEnds` plans the new dots, `Offset`
// moves them as far as there is room, and `BevelFaces` builds the polygons between them.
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
  Beveler(const Mesh& mesh, const Bevel& how, Progress* progress)
      : how_(how),
        progress_(progress),
        doubles_(mesh, progress),
        topology_(mesh, faces_to_bevel(mesh, doubles_, progress), Grouping::together, progress),
        plan_(topology_),
        ends_(mesh.dot_count()) {}

  void take_apart(const Edges& edges) {
    std::vector<EdgeId> chosen;
    for (const Edge edge : watched(edges, progress_, 0.15, 0.2)) {
      const EdgeId id = topology_.edges().find(edge);
      if (id.valid() && faces_along(id) >= 2) chosen.push_back(id);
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

    for (const EdgeId id : watched(chosen, progress_))
      ends_[topology_.edges()[id].a] = ends_[topology_.edges()[id].b] = 1;
    const Corner obstacle = spare_non_manifold_ends();
    std::erase_if(chosen, checking(
                              [&](EdgeId id) {
                                return !ends_[topology_.edges()[id].a] ||
                                       !ends_[topology_.edges()[id].b];
                              },
                              progress_));
    if (chosen.empty()) refuse_at(obstacle);

    for (const EdgeId id : watched(chosen, progress_)) {
      for (const EdgeUse& use : topology_.edges().uses(id))
        plan_.roles[use.corner] = SideRole::front;
    }
    const std::size_t count = chosen.size() * how_.segments;
    require_room(topology_.mesh(), {count, count, 8 * count});
    plan_.movers.reserve(2 * chosen.size());
    plan_and_offset(1);
  }

  void take_apart(const Dots& dots) {
    require_room(topology_.mesh(), {2 * dots.size(), dots.size(), 6 * dots.size()});
    ends_ = marks_of(topology_.mesh().dot_count(), dots);
    const Corner obstacle = spare_non_manifold_ends();
    plan_and_offset(0);
    if (plan_.movers.empty() && obstacle.valid()) refuse_at(obstacle);
    if (plan_.movers.empty()) fail("a dot must be a face's corner to be beveled");
  }

  std::vector<EdgeCut> helpful_cuts() const { return offset_->helpful_cuts(); }

  /// `mesh` must equal the one that was taken apart.
  Polygons build(Mesh& mesh, Narrowing* narrowing) {
    for (int attempt = 0;; ++attempt) {
      BevelFaces faces(mesh, *offset_, doubles_, how_.segments, progress_);
      auto movers_end = movers_ends_.begin();
      for_each_end(0.4, 0.6, [&](const Fan& fan) { faces.add_corner(fan, *movers_end++); });
      faces.add_strips_and_faces();
      if (faces.flawed_dots().empty()) {
        if (narrowing != nullptr) {
          narrowing->add(offset_->narrowing());
          narrowing->spared_dots += spared_dots_;
        }
        return faces.apply();
      }
      if (attempt == Offset::most_retries) {
        fail("cannot bevel at dot {}: the faces there would overlap at any width",
             faces.flawed_dots()[0].value);
      }
      offset_->narrow_at(faces.flawed_dots());
    }
  }

 private:
  std::ptrdiff_t faces_along(EdgeId edge) const {
    return std::ranges::count_if(topology_.edges().uses(edge), [&](const EdgeUse& use) {
      return topology_.face(Corner(use.corner)).valid();
    });
  }

  std::ptrdiff_t beveled_in(const Fan& fan) const {
    return std::ranges::count_if(fan.corners, [&](Corner side) { return plan_.is_front(side); });
  }

  /// Visits the fans that are taken apart.
  template <class Visit>
  void for_each_end(double from, double to, const Visit& visit) const {
    std::size_t corners_done = 0;
    topology_.for_each_fan([&](const Fan& fan) {
      corners_done += fan.corners.size();
      report(progress_, from + (to - from) * corners_done / topology_.corners().size());
      if (!ends_[topology_.dot(fan.corners[0])]) return;
      if (beveled_in(fan) >= least_beveled_) visit(fan);
    });
  }

  void plan_and_offset(std::ptrdiff_t least_beveled) {
    least_beveled_ = least_beveled;
    plan_.find_seams([&](PolygonId one, PolygonId other) {
      return doubles_.look_alike(topology_.mesh(), one, other);
    });
    BevelEnds ends(plan_);
    for_each_end(0.2, 0.35, [&](const Fan& fan) {
      ends.take_apart(fan, beveled_in(fan));
      movers_ends_.push_back(plan_.dot_count());
    });
    offset_.emplace(plan_, how_.amount);
  }

  bool is_manifold(Corner side) const {
    const EdgeId id = topology_.edges().after_corner(side);
    return id.valid() && faces_along(id) == (topology_.across(side).valid() ? 2 : 1) &&
           topology_.normal(side) != Vec3(0) &&
           topology_.position(side) != topology_.position(topology_.next(side));
  }

  /// Leaves the dots whole that cannot be taken apart. Returns a side that was the cause, if any.
  Corner spare_non_manifold_ends() {
    Corner obstacle;
    for (const Corner side : watched(topology_.corners(), progress_)) {
      const std::array dots{topology_.dot(side), topology_.dot(topology_.next(side))};
      if ((!ends_[dots[0]] && !ends_[dots[1]]) || is_manifold(side)) continue;
      for (const DotId dot : dots) spared_dots_ += std::exchange(ends_[dot], 0);
      if (!obstacle.valid()) obstacle = side;
    }
    return obstacle;
  }

  [[noreturn]] void refuse_at(Corner side) const {
    topology_.require_area(side);
    const EdgeId id = topology_.edges().after_corner(side);
    const Edge edge = topology_.edges()[id];
    fail("cannot bevel at edge {}-{}: {}", edge.a.value, edge.b.value,
         faces_along(id) > 2 ? "more than two faces meet there"
                             : "its faces are flipped against each other");
  }

  Bevel how_;
  Progress* progress_;
  Doubles doubles_;
  Topology topology_;
  OffsetPlan plan_;
  Marks ends_;  ///< By dot: whether it may be taken apart.
  std::size_t spared_dots_ = 0;
  std::ptrdiff_t least_beveled_ = 0;
  std::vector<std::uint32_t> movers_ends_;  ///< By fan that is taken apart.
  std::optional<Offset> offset_;
};

}  // namespace

Polygons bevel(Mesh& mesh, const Edges& edges, const Bevel& how, Progress* progress,
               Narrowing* narrowing) {
  std::optional<Beveler> beveler(std::in_place, mesh, how, progress);
  beveler->take_apart(edges);
  Mesh result = mesh;
  if (const std::vector<EdgeCut> cuts = beveler->helpful_cuts(); !cuts.empty()) {
    Edges pieces = cut_edges(result, cuts, Phase(progress));
    pieces.insert(pieces.end(), edges.begin(), edges.end());
    beveler.emplace(result, how, progress).take_apart(sorted(std::move(pieces)));
  }
  Polygons made = beveler->build(result, narrowing);
  mesh = std::move(result);
  return made;
}

Polygons bevel(Mesh& mesh, const Dots& dots, double amount, Progress* progress,
               Narrowing* narrowing) {
  Beveler beveler(mesh, {amount}, progress);
  beveler.take_apart(dots);
  return beveler.build(mesh, narrowing);
}

}  // namespace ved::ops
