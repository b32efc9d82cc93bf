#include "ops/edit/offset/refill.hpp"

#include <map>
#include <set>

#include "ops/flaws.hpp"
#include "ops/solid/plane/region.hpp"

namespace ved::ops {
namespace {

/// How many more sides run along each edge from its end `a` than from its end `b`.
using NetSides = std::map<Edge, int>;

NetSides net_sides(const std::vector<Dots>& outlines) {
  NetSides sides;
  for (const Dots& outline : outlines) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const DotId to = outline[(i + 1) % outline.size()];
      if (outline[i] != to) sides[Edge::between(outline[i], to)] += outline[i] < to ? 1 : -1;
    }
  }
  std::erase_if(sides, [](const auto& side) { return side.second == 0; });
  return sides;
}

class Refiller {
 public:
  Refiller(const OffsetPlan& plan, const Rewrite& rewrite,
           const std::function<Dots(PolygonId)>& outline_of)
      : plan_(plan), topology_(plan.topology), rewrite_(rewrite), outline_of_(outline_of) {}

  std::vector<Refill> run() {
    PolygonId last;
    for (const Corner side : watched(topology_.corners(), topology_.progress())) {
      const PolygonId face = topology_.face(side);
      if (plan_.roles[side] != SideRole::seam || std::exchange(last, face) == face) continue;
      if (is_folded(face)) folded_.insert(face);
    }
    while (!folded_.empty()) refill_around(*folded_.begin());
    std::erase_if(refills_, [](const Refill& refill) { return refill.faces.empty(); });
    return std::move(refills_);
  }

 private:
  const Vec3& normal_of(PolygonId face) const {
    return topology_.normal(Corner(topology_.mesh().starts[face]));
  }

  bool is_folded(PolygonId face) const {
    const Dots dots = outline_of_(face);
    if (dots.size() < 3 || std::ranges::equal(dots, topology_.mesh().polygon(face))) return false;
    const Outline outline(rewrite_.dots(), dots);
    return is_flawed(outline) || glm::dot(area_vector(outline), normal_of(face)) <= 0;
  }

  /// Adds the neighbors of the first `count` faces, and all folded ones that the patch then
  /// touches.
  void grow(Polygons& patch, std::size_t count) {
    for (std::size_t i = 0; i < patch.size(); ++i) {
      stop_if_canceled(topology_.progress());
      for (const Corner side : topology_.corners_of(patch[i])) {
        if (plan_.roles[side] != SideRole::seam) continue;
        const PolygonId other = topology_.face(topology_.across(side));
        if (i < count || folded_.contains(other)) take(patch, other);
      }
    }
  }

  /// A face that was refilled already brings the rest of that refill along.
  void take(Polygons& patch, PolygonId face) {
    folded_.erase(face);
    const auto [owner, is_new] = owners_.try_emplace(face, refills_.size());
    if (is_new) patch.push_back(face);
    if (owner->second == refills_.size()) return;
    for (const PolygonId earlier : std::exchange(refills_[owner->second].faces, {})) {
      owners_[earlier] = refills_.size();
      patch.push_back(earlier);
    }
  }

  /// Nothing if the patch's own border is folded.
  std::optional<std::vector<Dots>> fill(const Polygons& patch) const {
    std::vector<Dots> outlines;
    for (const PolygonId face : patch) outlines.push_back(outline_of_(face));
    const NetSides border = net_sides(outlines);
    if (border.empty()) return std::vector<Dots>();
    std::vector<Arrow> arrows;
    for (const auto& [edge, count] : border)
      arrows.push_back(count > 0 ? Arrow{edge.a, edge.b} : Arrow{edge.b, edge.a});
    auto filling = polygons_within(rewrite_.dots(), normal_of(patch[0]), arrows);
    const auto has_flaw = [&](const Dots& dots) { return is_flawed({rewrite_.dots(), dots}); };
    if (!filling || net_sides(*filling) != border || std::ranges::any_of(*filling, has_flaw))
      return {};
    return filling;
  }

  void refill_around(PolygonId face) {
    Polygons patch;
    take(patch, face);
    grow(patch, 0);
    std::optional<std::vector<Dots>> filling = fill(patch);
    for (std::size_t count = 0; !filling && count < patch.size();) {
      count = patch.size();
      grow(patch, count);
      filling = fill(patch);
    }
    // If even the whole flat cannot be filled, the tool finds its faces flawed.
    refills_.push_back(filling ? Refill{sorted(std::move(patch)), std::move(*filling)} : Refill());
  }

  const OffsetPlan& plan_;
  const Topology& topology_;
  const Rewrite& rewrite_;
  const std::function<Dots(PolygonId)>& outline_of_;
  std::set<PolygonId> folded_;
  std::map<PolygonId, std::size_t> owners_;  ///< Places in `refills_`.
  std::vector<Refill> refills_;
};

}  // namespace

std::vector<Refill> refill_flats(const OffsetPlan& plan, const Rewrite& rewrite,
                                 const std::function<Dots(PolygonId)>& outline_of) {
  return Refiller(plan, rewrite, outline_of).run();
}

}  // namespace ved::ops
