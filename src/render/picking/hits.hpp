#pragma once

#include "render/pipeline/cluster.hpp"
#include "ved/render/picking.hpp"

// From an element that was found on the screen to its place in the scene.

namespace ved::render {

/// Where a dot or an edge was found.
struct Whereabouts {
  const Cluster& cluster;
  OccurrenceId occurrence = first_occurrence;
};

Hit<DotId> hit_on(const Scene& scene, const DotRef& dot, const Whereabouts& where);
Hit<Edge> hit_on(const Scene& scene, const EdgeRef& edge, const Whereabouts& where, const Ray& ray);

/// On the half of a live mirror that the ray meets first, in the copy that `seen` belongs to.
Hit<PolygonId> hit_on(const Scene& scene, const PolygonRef& polygon, OccurrenceId seen,
                      const Ray& ray);

}  // namespace ved::render
