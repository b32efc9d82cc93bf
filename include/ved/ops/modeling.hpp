#pragma once

#include <optional>

#include "ved/ops/elements.hpp"
#include "ved/ops/narrowing.hpp"

/// Tools that add surface. New polygons take the style of those they grow from.
namespace ved::ops {

/// Whether neighboring faces act as one patch.
enum class Grouping { together, each };

struct Extrusion {
  double distance = 100;
  std::optional<Vec3> direction;  ///< Of unit length. Without one, each element finds its own.
  Grouping grouping = Grouping::together;
};

/// Lifts faces so that each one's plane moves by the distance, and walls in the gap. A patch with
/// no neighbors gets a floor too, and becomes a solid. Faces that would fold collapse or stop
/// short, which is added to `narrowing`. Returns the lifted faces.
Polygons extrude(Mesh& mesh, const Polygons& faces, const Extrusion& how,
                 Progress* progress = nullptr, Narrowing* narrowing = nullptr);

/// Grows a quad from each edge: onward from a face's open edge, outward from an inner one, and
/// toward +z from a line, which the quad replaces. Returns the far edges.
Edges extrude(Mesh& mesh, const Edges& edges, const Extrusion& how, Progress* progress = nullptr);

/// Grows a line from each dot, by default toward +z. Returns the far ends.
Dots extrude(Mesh& mesh, const Dots& dots, const Extrusion& how, Style style,
             Progress* progress = nullptr);

// In an inset or a bevel, short sides collapse as the offset passes them. Where the shape is too
// thin, the offset is narrower, which is added to `narrowing`.

/// Shrinks faces within a border that is `amount` wide all round. Returns the inner faces.
Polygons inset(Mesh& mesh, const Polygons& faces, double amount, Grouping grouping,
               Progress* progress = nullptr, Narrowing* narrowing = nullptr);

struct Bevel {
  double amount = 20;  ///< From the edge to each side of its strip, along the face.
  int segments = 1;    ///< More than one round the strip.
};

/// Replaces each edge between two faces with a strip. Edges between faces in one plane are left
/// out, unless there are no others. Returns the new faces.
Polygons bevel(Mesh& mesh, const Edges& edges, const Bevel& how, Progress* progress = nullptr,
               Narrowing* narrowing = nullptr);

/// Cuts off corners, `amount` along each edge. Returns the new faces.
Polygons bevel(Mesh& mesh, const Dots& dots, double amount, Progress* progress = nullptr,
               Narrowing* narrowing = nullptr);

/// Joins two loops or two rows of open edges or lines, with the least twist.
/// Returns the new faces.
Polygons bridge(Mesh& mesh, const Edges& edges, Progress* progress = nullptr);

/// Opens two patches of faces, and joins their rims. A patch with no neighbors stays, as a cap.
Polygons bridge(Mesh& mesh, const Polygons& faces, Progress* progress = nullptr);

/// Closes each hole, or loop of lines, that passes one of the dots. A rim inside another
/// leaves a hole in its lid. Returns the new faces.
Polygons fill_holes(Mesh& mesh, const Dots& dots, Progress* progress = nullptr);

struct Lathe {
  Axis axis = Axis::y;
  Vec3 center{0};  ///< A point on the axis.
  int segments = 12;
  double degrees = 360;
  bool caps = true;  ///< Whether to close what the sweep leaves open.
  Style style;       ///< For stretches of the outline that belong to no polygon.
};

/// Sweeps an outline about an axis into a surface that faces outward. The edges need not exist.
/// Polygons made only of them are used up, and give just their rim. Returns the new faces.
Polygons lathe(Mesh& mesh, const Edges& outline, const Lathe& how, Progress* progress = nullptr);

}  // namespace ved::ops
