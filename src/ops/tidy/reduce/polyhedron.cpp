#include "ops/tidy/reduce/polyhedron.hpp"

#include "ops/disjoint_sets.hpp"
#include "ops/flaws.hpp"
#include "ops/tidy/decimate/welding.hpp"
#include "ops/tidy/doubles.hpp"
#include "ops/tidy/reduce/reducer.hpp"
#include "ved/geometry/triangulator.hpp"

namespace ved::ops::reduction {
namespace {

/// Tells a terrain and a blocky body by the ways that their facets point.
void classify(Body& body, std::span<Facet> facets, std::span<const Vec3> areas) {
  body.faces_up = std::ranges::all_of(areas, [](const Vec3& area) { return area.y > 0; });
  if (!are_blocky(areas)) return;
  for (std::size_t i = 0; i < facets.size(); ++i) facets[i].square = is_along_an_axis(areas[i]);
}

void add_body(Polyhedron& shape, const Decimated& part, const Palette& palette,
              const Progress* progress) {
  const Mesh& mesh = part.mesh;
  const BodyId body(shape.bodies.size());
  shape.bodies.push_back({.seam = part.mirror, .places = part.places.size()});
  const Welding welding = welding_of(part, progress);
  const Doubles doubles(mesh, progress);
  const auto color_of = [&](PolygonId id) {
    return static_cast<std::uint16_t>(palette.wrap(mesh.styles[id].color));
  };
  std::vector<VertexId> vertex_of(mesh.dot_count());
  const auto vertex_for = [&](DotId dot) {
    if (!vertex_of[dot].valid()) {
      vertex_of[dot] = VertexId(shape.vertices.size());
      shape.vertices.push_back({.at = mesh.dots[dot],
                                .body = body,
                                .dot = dot,
                                .fixed = welding.fixed[dot] != 0,
                                .on_seam = part.mirror && part.mirror->holds(mesh.dots[dot])});
    }
    return vertex_of[dot];
  };

  const std::size_t first = shape.facets.size();
  std::vector<Vec3> areas;
  std::vector<FacetId> tangled;
  Dots outline;
  for (const PolygonId face : watched(part.faces, progress)) {
    if (doubles.is_back(face)) continue;
    outline.clear();
    for (const DotId dot : mesh.polygon(face)) outline.push_back(welding.targets[dot]);
    outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
    if (outline.front() == outline.back()) outline.pop_back();
    if (outline.size() < 3) continue;
    const Outline welded(mesh.dots.span(), outline);
    const PolygonId back = doubles.twin(face);
    Facet facet{.body = body,
                .source = face,
                .back_source = back,
                .colors = {color_of(face), color_of(back.valid() ? back : face)},
                .weight = weight_of(mesh.styles[face].importance),
                .warped = warp(welded) > fold_tolerance};
    for (const DotId dot : outline) facet.corners.push_back(vertex_for(dot));
    if (is_flawed(welded)) tangled.emplace_back(shape.facets.size());
    shape.facets.push_back(std::move(facet));
    areas.push_back(area_vector(welded));
  }
  classify(shape.bodies.back(), std::span(shape.facets).subspan(first), areas);
  for (const FacetId id : tangled) shape.triangulate(id);
}

}  // namespace

bool are_blocky(std::span<const Vec3> areas) {
  constexpr double blocky_share = 0.9;
  double all = 0;
  double square = 0;
  for (const Vec3& area : areas) {
    all += glm::length(area);
    if (is_along_an_axis(area)) square += glm::length(area);
  }
  return square > blocky_share * all;
}

Polyhedron::Polyhedron(std::span<const Decimated> parts, const Palette& palette,
                       const Progress* progress) {
  for (const Decimated& part : parts) add_body(*this, part, palette, progress);
  link();
}

std::vector<FacetId> Polyhedron::living() const {
  return ids_where<FacetId>(facets.size(), [&](FacetId id) { return facets[id].alive(); });
}

std::size_t Polyhedron::price(const Facet& facet) const {
  if (!facet.alive()) return 0;
  const Body& body = bodies[facet.body];
  return body.places * (facet.two_sided() ? 2 : 1) *
         (body.twin.valid() && !facet.straddles ? 2 : 1);
}

std::size_t Polyhedron::price() const {
  std::size_t sum = 0;
  for (const Facet& facet : facets) sum += price(facet);
  return sum;
}

std::size_t Polyhedron::dot_count() const {
  std::size_t sum = 0;
  for (const Vertex& vertex : vertices) {
    const auto straddles = [&](FacetId id) { return facets[id].straddles; };
    // Between two facets that straddle the seam, a vertex is only the middle of an edge.
    if (vertex.facets.empty() || (vertex.on_seam && vertex.facets.size() <= 2 &&
                                  std::ranges::all_of(vertex.facets, straddles)))
      continue;
    const std::size_t copies = bodies[vertex.body].copies();
    sum += vertex.on_seam ? (copies + 1) / 2 : copies;
  }
  return sum;
}

FacetId Polyhedron::facet_along(VertexId from, VertexId to) const {
  for (const FacetId id : vertices[from].facets) {
    if (has_side(facets[id].corners, from, to)) return id;
  }
  return {};
}

bool Polyhedron::abuts_seam(const Facet& facet) const {
  const Ring& ring = facet.corners;
  int on_seam = 0;
  int rows = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    if (!vertices[ring[i]].on_seam) continue;
    ++on_seam;
    if (!vertices[after(ring, i)].on_seam) ++rows;
  }
  return on_seam >= 2 && rows == 1;
}

std::vector<std::vector<FacetId>> Polyhedron::pieces() const {
  DisjointSets<FacetId> sets(facets.size());
  for (const Vertex& vertex : vertices) {
    for (const FacetId id : vertex.facets) sets.join(vertex.facets[0], id);
  }
  return sets.groups(living());
}

Bounds Polyhedron::bounds() const {
  Bounds box;
  for (const Vertex& vertex : vertices) {
    if (!vertex.facets.empty()) box.add(vertex.at);
  }
  return box;
}

void Polyhedron::points_of(const Facet& facet, std::vector<Vec3>& points) const {
  points.clear();
  for (const VertexId corner : facet.corners) points.push_back(vertices[corner].at);
}

void Polyhedron::link() {
  for (Vertex& vertex : vertices) vertex.facets.clear();
  for (const FacetId id : living()) {
    for (const VertexId corner : facets[id].corners) vertices[corner].facets.push_back(id);
  }
}

void Polyhedron::triangulate(FacetId id) {
  Facet piece = facets[id];
  const Ring ring = piece.corners;
  std::vector<Vec3> points;
  points_of(piece, points);
  const Dots order = ids_where<DotId>(ring.size(), [](DotId) { return true; });
  piece.warped = false;
  facets[id].corners.clear();
  for (Triangulator triangulator; const auto& [a, b, c] : triangulator.split({points, order})) {
    if (ring[a] == ring[b] || ring[b] == ring[c] || ring[c] == ring[a]) continue;
    piece.corners = {ring[a], ring[b], ring[c]};
    (facets[id].alive() ? facets.emplace_back() : facets[id]) = piece;
  }
}

}  // namespace ved::ops::reduction
