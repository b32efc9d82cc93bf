#include "ved/workbench/sketch.hpp"

#include "ved/model/triangulator.hpp"

namespace ved {

void Sketch::line(Vec3 from, Vec3 to, Pixel color, double width) {
  if (camera.projection == Projection::perspective) {
    const auto clearance = [&](const Vec3& point) {
      return camera.distance - camera.to_view(point).z - 2 * camera.near_distance();
    };
    if (clearance(from) < clearance(to)) std::swap(from, to);
    if (clearance(from) <= 0) return;
    if (clearance(to) < 0)
      to = glm::mix(from, to, clearance(from) / (clearance(from) - clearance(to)));
  }
  const auto start = camera.project(from);
  const auto end = camera.project(to);
  if (start && end) strokes.push_back({{*start, *end}, color, width});
}

void Sketch::dot(const Vec3& at, double radius, Pixel color, Shape shape) {
  if (const auto pixel = camera.project(at)) discs.push_back({*pixel, radius, color, shape});
}

void Sketch::label(const Vec3& at, std::string text, Pixel color) {
  if (const auto pixel = camera.project(at)) labels.push_back({*pixel, std::move(text), color});
}

void Sketch::polygon(const Mesh& mesh, std::span<const DotId> corners, Pixel edge_color,
                     Pixel fill_color) {
  // Marks are drawn by the window each frame, so they must stay few.
  constexpr std::size_t max_marked_corners = 1000;
  if (corners.size() > max_marked_corners) return;
  const Outline outline(mesh.dots.span(), corners);
  Triangulator triangulator;
  for (const CornerTriple& triangle : triangulator.split(outline)) {
    Stroke fill{{}, fill_color, 0, Shape::filled};
    for (const std::uint32_t corner : triangle) {
      if (const auto pixel = camera.project(outline[corner])) fill.points.push_back(*pixel);
    }
    if (fill.points.size() == 3) strokes.push_back(std::move(fill));
  }
  if (outline.size() == 1) dot(outline[0], 5, edge_color);
  for (std::size_t i = 0; i < outline.size(); ++i)
    line(outline[i], outline[outline.next(i)], edge_color, 2);
}

}  // namespace ved
