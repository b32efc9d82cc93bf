#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ved/model/scene.hpp"
#include "ved/render/camera.hpp"

namespace ved {

/// Every edge of a mesh, or the box of one that has too many.
struct Wires {
  Wires() = default;
  Wires(const Mesh& whole);

  Mesh mesh;
  Bounds box;  ///< Empty unless it stands in for the mesh.
};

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
  void loop(std::span<const Vec3> points, Pixel color, double width = 1.5);

  void wires(const Wires& shown, Pixel color, Pixel fill_color = 0);
  void box_corners(const Bounds& box, Pixel color);

  /// With its tip at the second pixel. `scale` is pixels per unit of the interface.
  void arrow(const Vec2& from, const Vec2& tip, Pixel color, double scale);

  /// Takes marks from an object's own dots to where it is placed, and to its mirror image.
  void on_both_sides(const Object& object, const std::function<void()>& draw);
};

inline constexpr Pixel hover_pixel = to_pixel(Rgb::from_hex(0xe6c8ff));
inline constexpr Rgb doomed_color = Rgb::from_hex(0xff5a4a);
inline constexpr Pixel highlight_pixel = to_pixel(highlight_color);

}  // namespace ved
