#include "ved/workbench/sketch.hpp"

#include <glm/matrix.hpp>

#include "ved/geometry/triangulator.hpp"
#include "ved/model/measure.hpp"

#include "ved/model/evaluation.hpp"

namespace ved {

Wires::Wires(const Mesh& whole) {
  constexpr std::size_t max_wired_corners = 8000;
  if (whole.corners.size() > max_wired_corners) {
    box = bounds(whole);
  } else {
    mesh = whole;
  }
}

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

void Sketch::loop(std::span<const Vec3> points, Pixel color, double width) {
  for (std::size_t i = 0; i < points.size(); ++i)
    line(points[i], points[(i + 1) % points.size()], color, width);
}

void Sketch::wires(const Wires& shown, Pixel color, Pixel fill_color) {
  if (!shown.box.empty()) return box_corners(shown.box, color);
  const Mesh& mesh = shown.mesh;
  const std::size_t first = strokes.size();
  for (const PolygonId id : mesh.polygon_ids()) polygon(mesh, mesh.polygon(id), color, fill_color);
  for (Stroke& stroke : std::span(strokes).subspan(first)) stroke.width = 1;
}

void Sketch::box_corners(const Bounds& box, Pixel color) {
  const auto corner = [&](int bits) {
    return glm::mix(box.min, box.max, Vec3(bits & 1, bits >> 1 & 1, bits >> 2));
  };
  for (int bits = 0; bits < 8; ++bits) {
    for (const int bit : {1, 2, 4})
      line(corner(bits), glm::mix(corner(bits), corner(bits ^ bit), 0.15), color);
  }
}

void Sketch::arrow(const Vec2& from, const Vec2& tip, Pixel color, double scale) {
  strokes.push_back({{from, tip}, to_pixel({}, 130), 4.5});
  strokes.push_back({{from, tip}, color, 2.5});
  const Vec2 way = glm::normalize(tip - from) * scale;
  const Vec2 side(-way.y * 6, way.x * 6);
  const std::vector<Vec2> head{tip + way * 7.0, tip - way * 8.0 + side, tip - way * 8.0 - side};
  strokes.push_back({head, color, 0, Shape::filled});
  strokes.push_back({head, color, 1, Shape::closed});
}

void Sketch::on_both_sides(const Object& object, const std::function<void()>& draw) {
  const Camera own = camera;
  constexpr std::size_t most_marked = 1000;
  for (const OccurrenceId occurrence :
       IdRange<OccurrenceId>(std::min(occurrences_of(object).size(), most_marked))) {
    const Affine map = evaluated_map(object, occurrence);
    if (glm::determinant(map.linear) == 0 ||
        (!object.copies.empty() && is_hidden(object, occurrence)))
      continue;
    camera.target = glm::inverse(map.linear) * (own.target - map.offset);
    camera.rotation = own.rotation * map.linear;
    draw();
  }
  camera = own;
}

}  // namespace ved
