// A whole flat-shading renderer: rotate, cull, shade, clip, project, and fill by scanlines.
// docs/rendering.md follows a cube through it. The fast renderer in pipeline/ is tested against it.

#include "ved/render/plain_renderer.hpp"

#include <algorithm>
#include <limits>

#include "ved/geometry/triangulator.hpp"
#include "ved/model/evaluation.hpp"

namespace ved {
namespace {

using Corners = std::vector<Vec3>;

/// A flat polygon in view space: x right, y up, z toward the eye, which is at z = camera.distance.
struct ViewFace {
  Corners corners;
  Vec3 normal;
  Ramp ramp;
  double mean_z;
};

/// Step 1: rotate. A warped polygon has no one normal, so it goes on as triangles.
void rotate(const Mesh& mesh, const Palette& palette, const Camera& camera,
            std::vector<ViewFace>& faces) {
  Triangulator triangulator;
  for (const PolygonId id : mesh.polygon_ids()) {
    if (!mesh.is_face(id) || mesh.styles[id].hidden()) continue;
    const Outline outline(mesh, id);
    ViewFace face{.normal = camera.rotation * unit_normal(outline),
                  .ramp = palette[mesh.styles[id].color],
                  .mean_z = camera.to_view(center(outline)).z};
    for (const DotId dot : mesh.polygon(id)) face.corners.push_back(camera.to_view(mesh.dots[dot]));
    if (warp(outline) <= fold_tolerance) {
      faces.push_back(face);
      continue;
    }
    for (const auto& [a, b, c] : triangulator.split(outline)) {
      const Corners triangle{face.corners[a], face.corners[b], face.corners[c]};
      const Vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
      faces.push_back({triangle, unit_or_zero(normal), face.ramp, face.mean_z});
    }
  }
}

/// Step 2: cull. A face shows if its normal leans toward the eye.
bool faces_the_eye(const ViewFace& face, const Camera& camera) {
  if (camera.projection == Projection::orthographic) return face.normal.z > 0;
  return glm::dot(face.normal, Vec3(0, 0, camera.distance) - face.corners[0]) > 0;
}

/// Step 3: shade, by Lambert's law. The whole face gets one color.
Pixel shade(const ViewFace& face, const Light& light) {
  const double diffuse = std::clamp(glm::dot(face.normal, light.beam()), 0.0, 1.0);
  const double brightness = light.ambient + (1 - light.ambient) * diffuse;
  return to_pixel(face.ramp.shade(brightness * light.maximum));
}

/// Step 4: clip off what is behind the near plane, where the division by w would fail
/// (Sutherland and Hodgman).
Corners clip(const Corners& corners, const Camera& camera) {
  if (camera.projection == Projection::orthographic) return corners;
  const double near_z = camera.distance - camera.near_distance();
  Corners kept;
  Vec3 from = corners.back();
  for (const Vec3& to : corners) {
    if ((from.z <= near_z) != (to.z <= near_z))
      kept.push_back(glm::mix(from, to, (near_z - from.z) / (to.z - from.z)));
    if (to.z <= near_z) kept.push_back(to);
    from = to;
  }
  return kept;
}

/// Step 5: project, by dividing by the distance w from the eye. x and y become pixels. z is divided
/// too, since only z / w changes evenly across the screen.
Vec3 project(const Vec3& point, const Camera& camera) {
  const bool perspective = camera.projection == Projection::perspective;
  const double w = perspective ? camera.distance - point.z : camera.distance;
  const Vec3 middle(camera.size.width / 2.0, camera.size.height / 2.0, 0);
  return middle + Vec3(point.x, -point.y, point.z) * (camera.focal / w);
}

struct FrameBuffer {
  Image image;
  std::vector<double> z_buffer;  ///< The z of what each pixel shows. Greater is nearer.
  bool tests_depth;
};

/// The first row or column whose center is at or past `place`. So a center on a top or left edge is
/// inside, and one on a bottom or right edge is not: neighbors leave no crack and share no pixel.
int first_center_from(double place, int end) {
  return static_cast<int>(std::clamp<double>(std::ceil(place - 0.5), 0, end));
}

void fill_span(FrameBuffer& frame, int y, const Vec3& left, const Vec3& right, Pixel color) {
  // Of two faces in one plane, the later one wins, so that a door can lie on its wall.
  constexpr double same_depth = 1.0 / 128;
  const int width = frame.image.size.width;
  for (int x = first_center_from(left.x, width); x < first_center_from(right.x, width); ++x) {
    const double z = glm::mix(left.z, right.z, (x + 0.5 - left.x) / (right.x - left.x));
    double& nearest = frame.z_buffer[static_cast<std::size_t>(y) * width + x];
    if (frame.tests_depth && z < nearest - same_depth) continue;
    nearest = z;
    frame.image.at(x, y) = color;
  }
}

/// Step 6: fill. Each scanline runs through the centers of a row of pixels. From left to right, the
/// edges that it crosses lead into the polygon and out of it in turn.
void fill(FrameBuffer& frame, const Corners& corners, Pixel color) {
  const auto [highest, lowest] = std::ranges::minmax(corners, {}, [](Vec3 at) { return at.y; });
  const int height = frame.image.size.height;
  for (int y = first_center_from(highest.y, height); y < first_center_from(lowest.y, height); ++y) {
    const double scanline = y + 0.5;
    Corners crossings;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      Vec3 top = corners[i];
      Vec3 bottom = corners[(i + 1) % corners.size()];
      if (top.y > bottom.y) std::swap(top, bottom);
      if (top.y <= scanline && scanline < bottom.y)
        crossings.push_back(top + (bottom - top) * ((scanline - top.y) / (bottom.y - top.y)));
    }
    std::ranges::sort(crossings, {}, [](Vec3 at) { return at.x; });
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2)
      fill_span(frame, y, crossings[i], crossings[i + 1], color);
  }
}

}  // namespace

Image draw_plain(const Scene& scene, const Camera& camera, const RenderOptions& options) {
  std::vector<ViewFace> faces;
  for (const Scene baked = baked_scene(scene); const Object& object : baked.objects) {
    if (!object.hidden) rotate(object.mesh, scene.palette, camera, faces);
  }
  // The painter's algorithm needs no z-buffer: it draws from far to near.
  if (options.sort == SortMode::painter) std::ranges::stable_sort(faces, {}, &ViewFace::mean_z);

  const std::size_t pixels = camera.size.area();
  FrameBuffer frame{.image = {camera.size, std::vector(pixels, options.background)},
                    .z_buffer = std::vector(pixels, std::numeric_limits<double>::lowest()),
                    .tests_depth = options.sort == SortMode::depth};
  for (const ViewFace& face : faces) {
    if (!faces_the_eye(face, camera)) continue;
    const Pixel color = options.shading ? shade(face, scene.light) : to_pixel(face.ramp.color);
    Corners corners = clip(face.corners, camera);
    for (Vec3& corner : corners) corner = project(corner, camera);
    if (!corners.empty()) fill(frame, corners, color);
  }
  return std::move(frame.image);
}

}  // namespace ved
