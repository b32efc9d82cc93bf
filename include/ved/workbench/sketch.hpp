#pragma once

#include <string>
#include <vector>

#include "ved/model/mesh.hpp"
#include "ved/render/camera.hpp"

namespace ved {

/// Marks that go over a view's picture: the cursor, gizmos, hover and rubber bands. Positions are
/// in the frame's pixels. Widths and radii are in the interface's units.
struct Sketch {
  enum class Shape { open, closed, filled };

  struct Stroke {
    std::vector<Vec2> points;  ///< Convex if filled.
    Pixel color;
    double width = 1.5;
    Shape shape = Shape::open;
  };

  struct Disc {
    Vec2 center;
    double radius;
    Pixel color;
    Shape shape = Shape::filled;
  };

  struct Label {
    Vec2 at;  ///< The text goes above and to the right.
    std::string text;
    Pixel color;
  };

  Camera camera;
  std::vector<Stroke> strokes;
  std::vector<Disc> discs;
  std::vector<Label> labels;

  // These take points in the scene, and leave out what lies behind the eye.
  void line(Vec3 from, Vec3 to, Pixel color, double width = 1.5);
  void dot(const Vec3& at, double radius, Pixel color, Shape shape = Shape::filled);
  void label(const Vec3& at, std::string text, Pixel color);
  void polygon(const Mesh& mesh, std::span<const DotId> corners, Pixel edge_color,
               Pixel fill_color);
};

inline constexpr Pixel hover_pixel = to_pixel(Rgb::from_hex(0xe6c8ff));
inline constexpr Pixel highlight_pixel = to_pixel(highlight_color);

}  // namespace ved
