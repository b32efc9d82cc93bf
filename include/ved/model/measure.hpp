#pragma once

#include "ved/model/scene.hpp"

namespace ved {

Bounds bounds(const Mesh& mesh);

/// With its live mirror and placement, but without what it holds or shows.
Bounds own_bounds(const Object& object);

/// Of all objects, hidden ones too, with their live mirrors, placements and instances.
Bounds bounds(const Scene& scene);

/// Warped polygons count as their triangles, here and in `volume`.
double area(const Mesh& mesh);

/// Positive for a closed mesh that faces outward.
double volume(const Mesh& mesh);

/// True if there is a face, and no edge belongs to one face alone.
bool is_closed(const Mesh& mesh);

/// "2 hidden objects and 1 hidden polygon". Empty if all is shown.
std::string hidden_parts(const Scene& scene);

/// What `ved info` reports. Live mirrors count as applied, and instances as copies.
struct Summary {
  std::size_t objects = 0;
  std::size_t dots = 0;
  std::size_t faces = 0;
  std::size_t lines = 0;
  std::size_t points = 0;
  std::size_t colors = 0;  ///< Palette entries in use.
  Bounds bounds;
  double area = 0;
  double volume = 0;
  bool closed = false;
};

Summary summarize(const Scene& scene);

}  // namespace ved
