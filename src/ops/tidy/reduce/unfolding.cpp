#include <deque>

#include "ops/geometry.hpp"
#include "ops/rewrite.hpp"
#include "ops/tidy/reduce/polyhedron.hpp"
#include "ved/geometry/predicates.hpp"

namespace ved::ops::reduction {
namespace {

class Unfolder {
 public:
  Unfolder(const Polyhedron& shape, std::vector<Decimated>& parts, const Palette& palette,
           Progress* progress)
      : shape_(shape),
        parts_(parts),
        palette_(palette),
        made_(parts.size()),
        dots_(shape.vertices.size()),
        images_(shape.vertices.size()) {
    for (Decimated& part : parts) {
      Rewrite& rewrite = rewrites_.emplace_back(part.mesh, progress);
      for (const PolygonId face : part.faces) rewrite.erase(face);
      taken_.emplace_back(part.mesh.dot_count());
    }
  }

  void write() {
    for (const FacetId id : shape_.living()) write(shape_.facets[id]);
    for (std::size_t i = 0; i < parts_.size(); ++i)
      parts_[i].faces = rewrites_[i].apply()(made_[i]);
  }

 private:
  /// The first to ask for an old dot gets it, so that most dots keep their order.
  DotId placed_dot(BodyId body, DotId old, const Vec3& at) {
    if (std::exchange(taken_[body][old], 1) != 0) return rewrites_[body].add_dot(at, old);
    rewrites_[body].move_dot(old, at);
    return old;
  }

  DotId dot_of(VertexId id) {
    const Vertex& vertex = shape_.vertices[id];
    if (!dots_[id].valid()) dots_[id] = placed_dot(vertex.body, vertex.dot, vertex.at);
    return dots_[id];
  }

  DotId image_of(VertexId id) {
    const Vertex& vertex = shape_.vertices[id];
    if (vertex.on_seam) return dot_of(id);
    if (!images_[id].valid()) {
      images_[id] =
          placed_dot(shape_.bodies[vertex.body].twin, vertex.twin, shape_.fold.reflect(vertex.at));
    }
    return images_[id];
  }

  /// True for a vertex on the seam that only lies on the way from a neighbor to its image.
  bool is_needless(VertexId id, VertexId neighbor) const {
    const Vertex& vertex = shape_.vertices[id];
    const Vec3& beside = shape_.vertices[neighbor].at;
    return std::ranges::all_of(vertex.facets,
                               [&](FacetId facet) { return shape_.facets[facet].straddles; }) &&
           vertex.facets.size() <= 2 &&
           glm::length(beside + shape_.fold.reflect(beside) - 2.0 * vertex.at) <
               1e-3 * glm::distance(beside, vertex.at);
  }

  Dots straddling_outline(Ring ring) {
    const auto on_seam = [&](VertexId id) { return shape_.vertices[id].on_seam; };
    while (!on_seam(ring[0]) || on_seam(ring[1]))
      std::rotate(ring.begin(), ring.begin() + 1, ring.end());
    const auto end = std::find_if(ring.begin() + 1, ring.end(), on_seam);
    const bool is_a_sliver = end - ring.begin() == 2 && is_needless(ring[0], ring[1]);
    Dots outline;
    if (!is_needless(ring[0], ring[1])) outline.push_back(dot_of(ring[0]));
    for (auto corner = ring.begin() + 1; corner != end; ++corner)
      outline.push_back(dot_of(*corner));
    if (is_a_sliver || !is_needless(*end, end[-1])) outline.push_back(dot_of(*end));
    for (auto corner = end - 1; corner != ring.begin(); --corner)
      outline.push_back(image_of(*corner));
    return outline;
  }

  void put(const Facet& facet, BodyId body, const Dots& outline) {
    for (const int side : {0, 1}) {
      const PolygonId source = side == 0 ? facet.source : facet.back_source;
      if (!source.valid()) continue;
      const Dots corners = side == 0 ? outline : reversed(outline);
      Style style = parts_[facet.body].mesh.styles[source];
      if (body == facet.body && palette_.wrap(style.color) == facet.colors[side]) {
        made_[body].push_back(rewrites_[body].put(source, corners));
      } else {
        style.color = static_cast<ColorIndex>(facet.colors[side]);
        made_[body].push_back(rewrites_[body].add(corners, style));
      }
    }
  }

  void write(const Facet& facet) {
    if (facet.straddles) return put(facet, facet.body, straddling_outline(facet.corners));
    Dots outline;
    for (const VertexId corner : facet.corners) outline.push_back(dot_of(corner));
    put(facet, facet.body, outline);
    const BodyId twin = shape_.bodies[facet.body].twin;
    if (!twin.valid()) return;
    outline.clear();
    for (const VertexId corner : facet.corners) outline.push_back(image_of(corner));
    put(facet, twin, reversed(outline));
  }

  const Polyhedron& shape_;
  std::vector<Decimated>& parts_;
  const Palette& palette_;
  std::deque<Rewrite> rewrites_;  ///< By body, like the next two.
  std::vector<Marks> taken_;
  std::vector<Polygons> made_;
  Dots dots_;  ///< By vertex, like the next.
  Dots images_;
};

}  // namespace

void Polyhedron::write_to(std::vector<Decimated>& parts, const Palette& palette,
                          Progress* progress) const {
  Unfolder(*this, parts, palette, progress).write();
}

}  // namespace ved::ops::reduction
