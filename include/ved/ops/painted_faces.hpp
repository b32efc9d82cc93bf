#pragma once

#include "ved/ops/elements.hpp"

/// What lets the pieces of a painted face act as the one face that they were cut from.
namespace ved::ops {

/// The faces that these polygons are pieces of, each as all of its pieces. An unpainted polygon is
/// a face by itself.
std::vector<Polygons> whole_faces(const Mesh& mesh, const Polygons& polygons);

/// The same as one list.
Polygons with_all_pieces(const Mesh& mesh, const Polygons& polygons);

/// Where paint has cut an edge of its face into segments, any of these brings all the others.
Edges with_all_segments(const Mesh& mesh, const Edges& edges);

/// Merges the pieces that have come to look alike, in the faces of these polygons.
Renumbering merge_pieces(Mesh& mesh, const Polygons& polygons, Progress* progress = nullptr);

/// For after a tool that knows nothing of paint. If it moved a painted face's corners, the picture
/// follows them. If it cut the face or grew walls from it, each part becomes a face of its own.
void keep_paint(Mesh& mesh, const Mesh& before);

}  // namespace ved::ops
