#include "target/draw_order/survey.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "ved/base/portable_math.hpp"
#include "ved/ops/bsp_pieces.hpp"
#include "ved/ops/parts.hpp"
#include "ved/render/renderer.hpp"

namespace ved {
namespace {

constexpr int survey_pixels = 160;

/// Frames the sphere around the mesh, from about as near as VED's camera is to its objects.
Camera survey_camera(const Mesh& mesh) {
  constexpr double radii_away = 3;
  Bounds box;
  for (const DotId dot : mesh.corners) box.add(mesh.dots[dot]);
  double radius = 0;
  for (const DotId dot : mesh.corners)
    radius = std::max(radius, glm::distance(mesh.dots[dot], box.center()));
  return {.size = {survey_pixels, survey_pixels},
          .target = box.center(),
          .distance = radii_away * (radius > 0 ? radius : 1),
          .focal = survey_pixels / 2.0 * std::sqrt(radii_away * radii_away - 1)};
}

/// The faces alone, hidden ones too.
PreparedScene prepared_faces(Mesh mesh) {
  std::vector<Style>& styles = mesh.styles.edit();
  for (const PolygonId id : mesh.polygon_ids())
    styles[id].visibility = mesh.is_face(id) ? Visibility::shown : Visibility::hidden;
  return PreparedScene(Scene{.objects = {{"", mesh}}});
}

/// How far from `lower` a ray is where it meets `upper`.
double gap_along(const Ray& ray, const Plane& upper, const Plane& lower) {
  const double slope = glm::dot(ray.direction, upper.normal);
  if (slope == 0) return 0;
  return std::abs(
      lower.distance_to(ray.origin - ray.direction * (upper.distance_to(ray.origin) / slope)));
}

std::vector<WrongPixel> wrong_pixels(const Frame& right, const Frame& tried,
                                     std::span<const PolygonId> order,
                                     std::span<const Plane> planes) {
  std::vector<WrongPixel> wrong;
  std::array<PolygonId, survey_pixels> right_row;
  std::array<PolygonId, survey_pixels> tried_row;
  for (int y = 0; y < survey_pixels; ++y) {
    right.polygons_in_row(y, right_row);
    tried.polygons_in_row(y, tried_row);
    for (int x = 0; x < survey_pixels; ++x) {
      if (!right_row[x].valid() || !tried_row[x].valid()) continue;
      const PolygonId nearest = right_row[x];
      const PolygonId drawn = order[tried_row[x]];
      if (nearest == drawn) continue;
      const Ray ray = right.camera.ray_through({x + 0.5, y + 0.5});
      wrong.push_back({nearest, drawn, gap_along(ray, planes[nearest], planes[drawn])});
    }
  }
  return wrong;
}

}  // namespace

// A Fibonacci spiral.
std::vector<Vec3> spread_views(std::size_t count) {
  constexpr double golden_angle = 360 * (2 - std::numbers::phi);
  std::vector<Vec3> views;
  for (std::size_t i = 0; i < count; ++i) {
    const double yaw = portable::asin(1 - (2.0 * i + 1) / count) * 180 / std::numbers::pi;
    views.emplace_back(std::round(std::remainder(golden_angle * i, 360)), std::round(yaw), 0);
  }
  return views;
}

void survey(const Mesh& mesh, std::span<const Candidate> candidates, std::span<const Vec3> views,
            const std::function<void(const ViewResult&)>& visit) {
  std::vector<Plane> planes;
  for (const PolygonId id : mesh.polygon_ids()) planes.push_back(ops::plane_of({mesh, id}));
  const PreparedScene truth = prepared_faces(mesh);
  std::vector<PreparedScene> scenes;
  for (const Candidate& candidate : candidates)
    scenes.push_back(prepared_faces(ops::reordered(mesh, candidate.order)));

  const Camera framing = survey_camera(mesh);
  Frame right;
  Frame tried;
  for (const Vec3& degrees : views) {
    ViewResult view{degrees, framing};
    view.camera.rotation = rotation_xyz(degrees);
    RenderOptions options{.shading = false, .background = 0, .threads = 1, .keep_polygons = true};
    draw(truth, view.camera, options, right);
    const std::vector<Pixel>& expected = right.image.pixels;
    view.covered = expected.size() - std::count(expected.begin(), expected.end(), 0);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      options.sort = candidates[i].sort;
      draw(scenes[i], view.camera, options, tried);
      view.wrong.push_back(wrong_pixels(right, tried, candidates[i].order, planes));
    }
    visit(view);
  }
}

}  // namespace ved
