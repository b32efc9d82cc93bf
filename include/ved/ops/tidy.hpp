#pragma once

#include "ved/ops/elements.hpp"

/// A two-sided face is stored twice, once each way. All of these tools keep it two-sided.
namespace ved::ops {

/// Merges each dot into the first one within `distance` of it, at rest and in every shape. Faces
/// that collapse or come to repeat another are removed.
Renumbering weld(Mesh& mesh, const Dots& dots, double distance, Progress* progress = nullptr);

/// Takes out of the polygons each second use of a dot, splitting those that it pinched.
void remove_repeated_corners(Mesh& mesh, const Polygons& polygons, Progress* progress = nullptr);

/// Erases faces that have no area. One often plugs a T-junction, so its middle dots go into its
/// neighbors, and no crack opens.
Renumbering remove_slivers(Mesh& mesh, const Polygons& polygons, Progress* progress = nullptr);

/// The faces to flip so that neighbors agree. A closed shell then faces outward, unless it is
/// a cavity in another, and an open one faces the way that most of its area did.
Polygons misoriented(const Mesh& mesh, const Polygons& polygons, Progress* progress = nullptr);

/// Those of the faces that belong to an open piece whose back can be seen from outside the mesh.
Polygons with_visible_backs(const Mesh& mesh, const Polygons& faces, Progress* progress = nullptr);

/// Starts each face at a corner where its first three give its normal, as many engines assume.
void choose_first_corners(Mesh& mesh, const Polygons& polygons, Progress* progress = nullptr);

/// Splits faces as they fold on screen, and returns the triangles.
Polygons triangulate(Mesh& mesh, const Polygons& polygons, Progress* progress = nullptr);

/// Merges coplanar neighbors of one style into convex polygons, and drops the dots that no longer
/// shape anything. Returns what is left of `polygons`.
Polygons merge_coplanar(Mesh& mesh, const Polygons& polygons, Progress* progress = nullptr);

/// Splits the concave ones of the faces into few convex ones. Returns them with the others.
Polygons split_concave(Mesh& mesh, const Polygons& polygons, Progress* progress = nullptr);

/// Cuts each of these convex faces in two, between opposite corners. Triangles stay whole.
void halve_faces(Mesh& mesh, const Polygons& faces, Progress* progress = nullptr);

/// Each joins faces into one by taking out what lies between them, and returns the joined faces.
Polygons dissolve(Mesh& mesh, const Edges& edges, Progress* progress = nullptr);
Polygons dissolve(Mesh& mesh, const Dots& dots, Progress* progress = nullptr);
Polygons dissolve(Mesh& mesh, const Polygons& polygons, Progress* progress = nullptr);

}  // namespace ved::ops
