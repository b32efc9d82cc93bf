#pragma once

#include "ved/ops/elements.hpp"

namespace ved::ops {

DotId add_dot(Mesh& mesh, const Vec3& position);

/// `outline` is in corner order. Refuses a dot that is missing or listed twice.
PolygonId add_polygon(Mesh& mesh, const Dots& outline, Style style);

/// Takes the dots out of their polygons, and removes those left with under three corners.
Renumbering erase_dots(Mesh& mesh, const Dots& dots, Progress* progress = nullptr);

/// What becomes of the dots that an edit leaves without a polygon.
enum class Orphans { keep, erase };

Renumbering erase_polygons(Mesh& mesh, const Polygons& polygons, Orphans orphans,
                           Progress* progress = nullptr);

/// The polygons that have one of the dots as a corner.
Polygons polygons_at(const Mesh& mesh, const Dots& dots);

/// The polygons that have one of the edges as a side.
Polygons polygons_along(const Mesh& mesh, const Edges& edges);

/// A mesh of the polygons, their dots, and the dots listed.
Mesh extract(const Mesh& mesh, const Dots& dots, const Polygons& polygons,
             Progress* progress = nullptr);

/// One mesh for each set of linked polygons. Loose dots go with the first.
std::vector<Mesh> loose_pieces(const Mesh& mesh, Progress* progress = nullptr);

/// Adds `other` after what the mesh has, and tells where its elements went.
Renumbering append(Mesh& mesh, const Mesh& other, Progress* progress = nullptr);

void set_color(Mesh& mesh, const Polygons& polygons, ColorIndex color);
void set_visibility(Mesh& mesh, const Polygons& polygons, Visibility visibility);

/// Gives each face that has none a reversed copy, and returns the copies.
Polygons make_two_sided(Mesh& mesh, const Polygons& polygons, Progress* progress = nullptr);

/// The mesh with its polygons in another order.
Mesh reordered(const Mesh& mesh, std::span<const PolygonId> order);

}  // namespace ved::ops
