#pragma once

#include "render/pipeline/cluster.hpp"
#include "ved/render/picking.hpp"

// From an element that was found on the screen to its place in the scene.

namespace ved::render {

Hit<DotId> hit_on(const Scene& scene, const DotRef& dot, const Cluster& cluster);
Hit<Edge> hit_on(const Scene& scene, const EdgeRef& edge, const Cluster& cluster, const Ray& ray);

/// On the polygon or on its mirror image, whichever the ray meets first.
Hit<PolygonId> hit_on(const Scene& scene, const PolygonRef& polygon, const Ray& ray);

}  // namespace ved::render
