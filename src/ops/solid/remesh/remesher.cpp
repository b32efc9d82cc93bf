#include "ops/solid/remesh/remesher.hpp"

#include "ops/disjoint_sets.hpp"
#include "ops/geometry.hpp"
#include "ved/geometry/predicates.hpp"

// Dots that all but coincide are welded, and edges are split at the dots that all but lie on them.
// A sliver's border then runs both ways and cancels, as does the border between facets that merge.
// Each step treats all sides along an edge alike, so a closed surface stays closed.

namespace ved::ops {
namespace {

bool can_merge(const Facet& a, const Facet& b) {
  return a.kind == b.kind && a.style == b.style && !(a.whole_in && a.whole_in == b.whole_in) &&
         glm::distance(a.normal, b.normal) < 1e-8;
}

}  // namespace

Remesher::Remesher(Mesh& mesh, double tolerance, Progress* progress)
    : mesh_(mesh),
      tolerance_(tolerance),
      progress_(progress),
      rewrite_(mesh, progress),
      changes_(mesh.polygon_count()),
      places_(mesh.dots.to_vector()) {}

DotId Remesher::add_dot(const Vec3& position, const Triangle& within) {
  places_.push_back(settled(position));
  homes_.push_back(within);
  stored_.emplace_back();
  return DotId(places_.size() - 1);
}

FacetId Remesher::add_facet(const Facet& facet) {
  facets_.push_back(facet);
  return FacetId(facets_.size() - 1);
}

void Remesher::weld(const DotFinder& finder) {
  targets_ = finder.weld_targets(progress_);
  for (BorderEdge& piece : border_edges_)
    piece.arrow = {targets_[piece.arrow.from], targets_[piece.arrow.to]};
}

void Remesher::merge_facets() {
  DisjointSets<FacetId> sets(facets_.size());
  for (auto one = border_edges_.begin(); one != border_edges_.end(); ++one) {
    for (auto other = one + 1;
         other != border_edges_.end() && other->arrow.edge() == one->arrow.edge(); ++other) {
      if (one->arrow.from == other->arrow.to &&
          can_merge(facets_[one->facet], facets_[other->facet]))
        sets.join(one->facet, other->facet);
    }
  }
  for (BorderEdge& piece : border_edges_) piece.facet = sets.root(piece.facet);
  cancel_borders(border_edges_, progress_);
}

Marks Remesher::pinned_dots(OldDots old_dots) const {
  Marks pinned(places_.size());
  for (const PolygonId id : watched(mesh_.polygon_ids(), progress_)) {
    if (changes_[id] == Change::erased && old_dots == OldDots::thin_out) continue;
    for (const DotId dot : mesh_.polygon(id)) pinned[targets_[dot]] = 1;
  }
  for (const DotId dot : released_) {
    if (targets_[dot] == dot) pinned[dot] = 0;
  }
  return pinned;
}

DotId Remesher::stored(DotId dot) {
  if (dot < mesh_.dot_count()) return dot;
  DotId& number = stored_[dot - mesh_.dot_count()];
  if (number.valid()) return number;
  const auto [a, b, c] = homes_[dot - mesh_.dot_count()];
  const Vec3 shares =
      glm::clamp(barycentric({places_[a], places_[b], places_[c]}, places_[dot]), 1e-30, 1.0);
  return number =
             rewrite_.add_dot(places_[dot], {{a, b, c}, shares / (shares.x + shares.y + shares.z)});
}

void Remesher::mend_kept_polygons(const Marks& near, const DotFinder& finder) {
  Dots outline;
  for (const PolygonId id : watched(mesh_.polygon_ids(), progress_)) {
    if (changes_[id] == Change::erased) {
      rewrite_.erase(id);
      continue;
    }
    const auto old = mesh_.polygon(id);
    if (changes_[id] == Change::none &&
        std::ranges::none_of(old, [&](DotId dot) { return near[dot]; }))
      continue;
    outline.clear();
    for (std::size_t i = 0; i < old.size(); ++i) {
      const DotId next = old[(i + 1) % old.size()];
      outline.push_back(targets_[old[i]]);
      if (!near[old[i]] || !near[next] || !mesh_.is_face(id)) continue;
      for (const DotId dot : finder.between({targets_[old[i]], targets_[next]}))
        outline.push_back(stored(dot));
    }
    if (changes_[id] == Change::flipped) outline = reversed(outline);
    if (std::ranges::equal(outline, old)) continue;
    rewrite_.erase(id);
    for (const Dots& loop : mesh_.is_face(id) ? simple_loops(outline) : std::vector<Dots>{outline})
      made_.push_back({rewrite_.put(id, loop), id});
  }
}

std::vector<Dots> Remesher::outlines_of(std::span<const BorderEdge> border) const {
  std::vector<Arrow> arrows;
  arrows.reserve(border.size());
  for (const BorderEdge& piece : border) arrows.push_back(piece.arrow);
  std::vector<Dots> walks = walks_along(arrows);
  if (walks.size() == 1 && walks[0].size() >= 3 && !uses_a_dot_twice(walks[0])) return walks;
  if (auto polygons = polygons_within(places_, facets_[border[0].facet].normal, arrows))
    return std::move(*polygons);
  // A polygon that crossed itself still does.
  std::vector<Dots> loops;
  for (const Dots& walk : walks) std::ranges::move(simple_loops(walk), std::back_inserter(loops));
  return loops;
}

Remesher::Result Remesher::apply(OldDots old_dots) {
  const Marks near = on_borders();
  cancel_borders(border_edges_, progress_);
  DotFinder finder(places_, on_borders(), tolerance_, progress_);
  weld(finder);
  report(progress_, 0.85);
  finder.narrow_to(on_borders());
  split_borders(border_edges_, finder, progress_);
  report(progress_, 0.9);
  merge_facets();
  straighten_borders(border_edges_, places_, pinned_dots(old_dots), mesh_.dot_count(), tolerance_,
                     progress_);
  finder.narrow_to(on_borders());
  mend_kept_polygons(near, finder);

  report(progress_, 0.95);
  Edges seams;
  for (auto first = border_edges_.begin(), last = first; first != border_edges_.end();
       first = last) {
    for (; last != border_edges_.end() && last->facet == first->facet; ++last) {
      if (last->seam)
        seams.push_back(Edge::between(stored(last->arrow.from), stored(last->arrow.to)));
    }
    const Facet& facet = facets_[first->facet];
    for (Dots& outline : outlines_of({first, last})) {
      const DotId start =
          targets_[facet.start.valid() ? facet.start : mesh_.polygon(facet.source)[0]];
      std::rotate(outline.begin(), std::ranges::find(outline, start), outline.end());
      for (DotId& dot : outline) dot = stored(dot);
      made_.push_back({facet.style == mesh_.styles[facet.source]
                           ? rewrite_.put(facet.source, outline)
                           : rewrite_.add(outline, facet.style),
                       facet.source, first->facet});
    }
  }

  Result result{.numbers = rewrite_.apply()};
  const Renumbering& numbers = result.numbers;
  result.seams = numbers(seams);
  for (const PolygonId id : IdRange<PolygonId>(numbers.polygons.size())) {
    if (numbers.polygons[id].valid()) result.sources.push_back(id);
  }
  result.facets.resize(result.sources.size());
  for (const auto& [made, source, facet] : made_) {
    result.sources[numbers.polygons[made]] = source;
    result.facets[numbers.polygons[made]] = facet;
  }
  return result;
}

}  // namespace ved::ops
