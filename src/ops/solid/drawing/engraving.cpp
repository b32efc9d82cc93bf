#include "ops/solid/drawing/engraving.hpp"

#include <map>
#include <set>

#include "ops/geometry.hpp"
#include "ops/solid/exact/carver.hpp"
#include "ops/solid/remesh/remesher.hpp"
#include "ops/tidy/doubles.hpp"
#include "ved/model/adjacency.hpp"

// In the view, each triangle is carved by the strokes and by the silhouettes of the others, so that
// every fragment is wholly painted or not, and wholly hidden or not. The fragments are then lifted
// back.

namespace ved::ops {
namespace {

/// The faces and the lines that cut them, flattened. A line is a triangle whose first side counts.
struct FlatDrawing {
  FlatDrawing(const ProjectedFaces& faces, const Engraving& engraving, Progress* progress)
      : triangles(faces.triangles) {
    places.reserve(faces.seen.size());
    for (const Vec3& seen : faces.seen) places.emplace_back(Vec2(seen), 0);
    for (const Stroke& stroke : engraving.strokes) {
      const DotId end(places.size() + 1);
      triangles.push_back({DotId(places.size()), end, end});
      for (const Vec3& position : stroke) places.push_back(engraving.projection.flat(position));
    }
    first_silhouette = triangles.size();
    std::set<Edge> unpaired;
    for (const Triangle& corners : watched(faces.triangles, progress, 0, 0.2)) {
      for (int i = 0; i < 3; ++i) {
        const auto [known, is_new] =
            unpaired.insert(Edge::between(corners[i], corners[(i + 1) % 3]));
        if (!is_new) unpaired.erase(known);
      }
    }
    for (const Edge edge : unpaired) triangles.push_back({edge.a, edge.b, edge.b});
    for (const Vec3& place : places) box.add(place);
    const Lattice lattice(box);
    dots.reserve(places.size());
    for (const Vec3& place : places) dots.push_back(lattice.snap(place));
  }

  std::vector<Triangle> triangles;
  std::size_t first_silhouette = 0;
  std::vector<Vec3> places;
  Bounds box;
  std::vector<LatticePoint> dots;
};

class Engraver {
 public:
  Engraver(Mesh& mesh, const Engraving& engraving, Progress* progress)
      : mesh_(mesh),
        engraving_(engraving),
        progress_(progress),
        faces_(mesh, engraving.faces, engraving.projection, progress),
        flat_(faces_, engraving, progress),
        lattice_(flat_.box),
        points_(flat_.dots),
        remesher_(mesh, lattice_.tolerance(), progress) {}

  Engraved run(Mesh& mesh) {
    carve();
    const Doubles doubles(mesh_, progress_);
    for (auto first = fragments_.begin(), last = first; first != fragments_.end(); first = last) {
      report(progress_, 0.3 + 0.4 * (first - fragments_.begin()) / fragments_.size());
      const PolygonId id = faces_.polygons[first->triangle];
      while (last != fragments_.end() && faces_.polygons[last->triangle] == id) ++last;
      if (replace(id, {first, last}) && doubles.is_two_sided(id)) remesher_.erase(doubles.twin(id));
    }
    Remesher::Result result = remesher_.apply(Remesher::OldDots::keep);

    Engraved engraved{.seams = std::move(result.seams)};
    Rewrite backs(mesh, progress_);
    for (const PolygonId id : mesh.polygon_ids()) {
      if (!result.facets[id].valid()) continue;
      if (remesher_.facet(result.facets[id]).kind == painted_kind) engraved.painted.push_back(id);
      if (const PolygonId twin = doubles.twin(result.sources[id]); twin.valid())
        backs.add(reversed(mesh.polygon(id)), mesh_.styles[twin]);
    }
    backs.apply();
    return engraved;
  }

 private:
  /// Painted parts merge across faces. The others have their face's number as their kind.
  static constexpr std::size_t painted_kind = max_polygons;

  void carve() {
    const std::size_t count = faces_.triangles.size();
    const auto is_seen = [&](std::size_t id) {
      return points_.plane(flat_.triangles[id]).exists();
    };
    ContactFinder finder(points_, flat_.triangles);
    for (std::size_t line = count; line < flat_.triangles.size(); ++line) {
      stop_if_canceled(progress_);
      Bounds box = bounds_of({flat_.places, flat_.triangles[line]});
      box = {box.min - lattice_.tolerance(), box.max + lattice_.tolerance()};
      faces_.tree.near(box, [&](std::size_t id) {
        if (is_seen(id)) finder.clip(TriangleId(line), 0, TriangleId(id), Flush::exactly);
      });
    }
    const Buckets<Contact> contacts(count, [&](const auto& put) {
      for (const Contact& contact : finder.contacts()) put(contact.triangle, contact);
    });
    Carver carver(points_, flat_.triangles);
    for (const TriangleId id : IdRange<TriangleId>(count)) {
      report(progress_, 0.2 + 0.1 * id / count);
      is_seen(id) ? carver.carve(id, contacts[id], fragments_)
                  : fragments_.push_back({id, flat_.triangles[id]});
    }
    places_ = flat_.places;
    for (const Vec3& place : positions_of_new(points_, finder.crossings(), lattice_, flat_.places))
      places_.push_back(place);
  }

  bool is_hidden(TriangleId id, const Vec2& place) const {
    const double limit = faces_.depth_at(id, place) - 1024 * lattice_.tolerance();
    return std::ranges::any_of(faces_.covering(place), [&](TriangleId other) {
      return faces_.polygons[other] != faces_.polygons[id] && faces_.depth_at(other, place) < limit;
    });
  }

  bool is_stroke(TriangleId cutter) const {
    return !engraving_.paint && cutter < flat_.first_silhouette;
  }

  DotId lifted(TriangleId id, DotId point) {
    const Triangle& corners = faces_.triangles[id];
    if (std::ranges::count(corners, point) > 0) return point;
    DotId& dot = lifted_[{id, point}];
    if (dot.valid()) return dot;
    const Vec2 place(places_[point]);
    const Vec3 position = engraving_.projection.to_scene({place, faces_.depth_at(id, place)});
    return dot = remesher_.add_dot(aligned_with(mesh_.dots.span(), corners, position), corners);
  }

  /// False if the face is left alone.
  bool replace(PolygonId id, std::span<const Fragment> fragments) {
    struct Look {
      std::optional<Style> paint;
      bool is_cut = false;
    };
    std::vector<Look> looks;
    for (const Fragment& fragment : fragments) {
      stop_if_canceled(progress_);
      const Vec2 middle(center({places_, fragment.corners}));
      Look look{.is_cut = std::ranges::any_of(fragment.cutters,
                                              [&](TriangleId one) { return is_stroke(one); })};
      if (engraving_.paint) look.paint = engraving_.paint(middle, mesh_.styles[id]);
      looks.push_back((look.paint || look.is_cut) && is_hidden(fragment.triangle, middle) ? Look()
                                                                                          : look);
    }
    if (std::ranges::none_of(looks, [](const Look& look) { return look.paint || look.is_cut; }))
      return false;

    remesher_.erase(id);
    const bool is_divided = std::ranges::any_of(
        looks, [&](const Look& look) { return look.is_cut || look.paint != looks[0].paint; });
    const bool folded = is_divided && warp({mesh_, id}) > flat_warp;
    const Vec3 normal = unit_normal({mesh_, id});
    std::map<std::tuple<TriangleId, bool, ColorIndex>, FacetId> facets;
    for (std::size_t i = 0; i < fragments.size(); ++i) {
      const auto& [triangle, corners, neighbors, cutters] = fragments[i];
      const auto& [paint, is_cut] = looks[i];
      const Style style = paint.value_or(mesh_.styles[id]);
      FacetId& facet = facets[{folded ? triangle : TriangleId(), paint.has_value(), style.color}];
      if (!facet.valid()) {
        facet = remesher_.add_facet(
            {id, folded ? unit_normal({mesh_.dots.span(), faces_.triangles[triangle]}) : normal,
             style, paint ? painted_kind : id});
      }
      for (int side = 0; side < 3; ++side) {
        remesher_.add({{lifted(triangle, corners[side]), lifted(triangle, corners[(side + 1) % 3])},
                       facet,
                       is_cut && is_stroke(cutters[side])});
      }
    }
    return true;
  }

  Mesh mesh_;
  const Engraving& engraving_;
  Progress* progress_;
  ProjectedFaces faces_;
  FlatDrawing flat_;
  Lattice lattice_;
  ExactPoints points_;
  Remesher remesher_;
  std::vector<Fragment> fragments_;
  std::vector<Vec3> places_;  ///< By point, flattened.
  std::map<std::pair<TriangleId, DotId>, DotId> lifted_;
};

}  // namespace

Engraved engrave(Mesh& mesh, const Engraving& engraving, Progress* progress) {
  if (engraving.faces.empty()) return {};
  Mesh result = mesh;
  Engraved engraved = Engraver(result, engraving, progress).run(result);
  if (!engraved.painted.empty() || !engraved.seams.empty()) mesh = std::move(result);
  return engraved;
}

std::optional<Vec3> drawn_to_edges(const Mesh& mesh, const Polygons& faces, const Vec3& point,
                                   double reach) {
  std::optional<Vec3> best;
  for (const PolygonId id : faces) {
    const Outline outline(mesh, id);
    for (std::size_t i = 0; i < outline.size(); ++i) {
      if (glm::distance(outline[i], point) <= reach) return outline[i];
      const Vec3 along = outline[outline.next(i)] - outline[i];
      const double length = glm::dot(along, along);
      const double way = glm::dot(point - outline[i], along);
      if (way <= 0 || way >= length) continue;
      const Vec3 foot = outline[i] + along * way / length;
      if (glm::distance(foot, point) <= reach) best = foot;
    }
  }
  return best;
}

}  // namespace ved::ops
