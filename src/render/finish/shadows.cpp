// The frame tells which polygon a pixel shows, and the pixel's ray meets that polygon's plane at an
// exact point. The point is lifted off it by a sliver of a pixel, which is the same at any scale of
// model, and is then asked whether it sees the light.

#include "render/finish/shadows.hpp"

#include <algorithm>

#include "ved/geometry/triangulator.hpp"
#include "ved/render/parallel.hpp"

namespace ved::render {
namespace {

/// In pixels. More than the renderer's rounding, and than the depths that it takes for equal.
constexpr double shadow_lift = 1.0 / 16;

/// A polygon that pixels show, as the planes on which it is drawn.
class ShadowReceiver {
 public:
  void become(const Outline& outline) {
    folds_.clear();
    plane_ = {center(outline), unit_normal(outline)};
    roughness_ = 0;
    if (warp(outline) > fold_tolerance) {
      for (const auto& [a, b, c] : triangulator_.split(outline))
        folds_.push_back({outline[a], outline[b], outline[c]});
      return;
    }
    for (std::size_t i = 0; i < outline.size(); ++i)
      roughness_ = std::max(roughness_, std::abs(plane_.distance_to(outline[i])));
  }

  /// How far the corners of a polygon that counts as flat stray from its plane.
  double roughness() const { return roughness_; }

  /// Of a warped polygon, that of the triangle which the ray passes most surely through.
  Plane plane_under(const Ray& ray) const {
    Plane plane = plane_;
    double surest = std::numeric_limits<double>::lowest();
    for (const auto& [a, b, c] : folds_) {
      const Vec3 normal = glm::cross(b - a, c - a);
      const double whole = glm::dot(normal, ray.direction);
      if (whole >= 0) continue;
      const auto weight = [&](const Vec3& from, const Vec3& to) {
        return glm::dot(glm::cross(to - from, ray.origin - from), ray.direction) / whole;
      };
      const double inside = std::min({weight(a, b), weight(b, c), weight(c, a)});
      if (inside <= surest) continue;
      surest = inside;
      plane = {a, unit_or_zero(normal)};
    }
    return plane;
  }

 private:
  Plane plane_;
  double roughness_ = 0;
  std::vector<std::array<Vec3, 3>> folds_;
  Triangulator triangulator_;
};

}  // namespace

Shadows::Shadows(const Scene& scene, const Camera& camera)
    : scene_(scene),
      camera_(camera),
      toward_light_(unit_or_zero(scene.light.direction) * camera.rotation),
      casters_(scene, toward_light_, camera.target) {}

void Shadows::cast_on_model(Frame& frame) const {
  const auto is_dark = [&](const ShadowReceiver& receiver, const Ray& ray) {
    const Plane plane = receiver.plane_under(ray);
    if (glm::dot(plane.normal, toward_light_) <= 0) return true;
    const double approach = glm::dot(plane.normal, ray.direction);
    if (approach >= 0) return false;
    const Vec3 point = ray.origin - ray.direction * (plane.distance_to(ray.origin) / approach);
    // Toward the eye too, as in a crease the point may lie just behind the neighboring face.
    const double lift = shadow_lift / camera_.pixels_per_unit(point) + receiver.roughness();
    return casters_.shade(point + (plane.normal - ray.direction) * lift);
  };
  const double darkest = scene_.light.ambient * scene_.light.maximum;
  for_ranges(camera_.size.height, 8, [&](std::size_t first, std::size_t end) {
    ShadowReceiver receiver;
    std::optional<PolygonRef> last;
    Pixel dark = 0;
    for (int y = static_cast<int>(first); y < static_cast<int>(end); ++y) {
      for (int x = 0; x < camera_.size.width; ++x) {
        const std::optional<PolygonRef> shown = frame.polygon_at(x, y);
        if (!shown) continue;
        const Mesh& mesh = scene_.objects[shown->object].mesh;
        if (!mesh.is_face(shown->element)) continue;
        if (last != shown) {
          receiver.become({mesh, shown->element});
          dark = to_pixel(scene_.palette[mesh.styles[shown->element].color].shade(darkest));
          last = shown;
        }
        if (is_dark(receiver, camera_.ray_through({x + 0.5, y + 0.5}))) frame.image.at(x, y) = dark;
      }
    }
  });
}

bool Shadows::on_ground(int x, int y, double ground) const {
  if (toward_light_.y <= 0) return false;
  const Ray ray = camera_.ray_through({x + 0.5, y + 0.5});
  const bool from_below = camera_.projection == Projection::perspective && ray.origin.y <= ground;
  if (from_below || ray.direction.y > -1e-9) return false;
  return casters_.shade(ray.origin + ray.direction * ((ground - ray.origin.y) / ray.direction.y));
}

}  // namespace ved::render
