#pragma once

#include "ved/ops/elements.hpp"

/// These find elements, and change nothing.
namespace ved::ops {

/// Those of the edges that the mesh has.
Edges existing_edges(const Mesh& mesh, const Edges& edges);

/// With the neighbors: dots an edge away, or the edges or polygons that share a dot.
Dots grown(const Mesh& mesh, const Dots& dots);
Edges grown(const Mesh& mesh, const Edges& edges, Progress* progress = nullptr);
Polygons grown(const Mesh& mesh, const Polygons& polygons);

/// All dots that polygons link to these.
Dots connected(const Mesh& mesh, const Dots& dots);

/// The dots in groups that the edges hold together.
std::vector<Dots> islands(const Mesh& mesh, const Dots& dots, const Edges& edges);

/// Each edge continued straight on, or along the border or the many-sided face that it lies on.
Edges edge_loops(const Mesh& mesh, const Edges& edges, Progress* progress = nullptr);

/// Each edge with those opposite it, from quad to quad.
Edges edge_rings(const Mesh& mesh, const Edges& edges, Progress* progress = nullptr);

/// The edges that have one face.
Edges open_edges(const Mesh& mesh, Progress* progress = nullptr);

/// The faces reached from these over edges, while their normals stay within `degrees` of the
/// start's.
Polygons coplanar(const Mesh& mesh, const Polygons& polygons, double degrees,
                  Progress* progress = nullptr);

/// The faces whose normal is within `degrees` of `direction`.
Polygons facing(const Mesh& mesh, const Vec3& direction, double degrees);

}  // namespace ved::ops
