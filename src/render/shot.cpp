#include "ved/render/shot.hpp"

#include "render/finish/samples.hpp"
#include "render/framing.hpp"
#include "render/pipeline/frame.hpp"
#include "ved/base/error.hpp"
#include "ved/render/parallel.hpp"

namespace ved {
namespace {

using render::for_shown_dots;
using render::framed_share;
using render::framing_distance;

/// How far from the middle of the picture a point can get, per pixel of focal length.
using Spread = Vec2 (*)(const Camera& camera, const Vec3& point);

Vec2 spread_at_rest(const Camera& camera, const Vec3& point) {
  const render::Projector projector(camera);
  const Vec3 view = camera.to_view(point);
  return glm::abs(Vec2(view)) / std::max(projector.w_at(view.z), projector.near);
}

/// Over a whole turn, the point goes around a circle.
Vec2 spread_on_turntable(const Camera& camera, const Vec3& point) {
  const render::Projector projector(camera);
  const Vec3 offset = point - camera.target;
  const double radius = std::sqrt(offset.x * offset.x + offset.z * offset.z);
  const Vec3 middle = camera.rotation[1] * offset.y;
  const Vec3 first = camera.rotation[0] * radius;
  const Vec3 second = camera.rotation[2] * radius;
  // The line of sight x = t w touches the circle where a quadratic in t is zero.
  const double w = projector.w_at(middle.z);
  const Vec2 w_swing = Vec2(first.z, second.z) * -projector.taper;
  const double a = std::max(w * w - glm::dot(w_swing, w_swing), projector.near * projector.near);
  Vec2 spread(0);
  for (int axis = 0; axis < 2; ++axis) {
    const Vec2 swing(first[axis], second[axis]);
    const double b = middle[axis] * w - glm::dot(swing, w_swing);
    const double c = middle[axis] * middle[axis] - glm::dot(swing, swing);
    spread[axis] = (std::abs(b) + std::sqrt(std::max(0.0, b * b - a * c))) / a;
  }
  return spread;
}

/// A turned model's outline is not centered on its box. In perspective, each look gets closer.
void center_outline(const Scene& scene, Camera& camera) {
  const render::Projector projector(camera);
  for (int look = 0; look < (camera.projection == Projection::perspective ? 4 : 1); ++look) {
    Bounds seen;
    for_shown_dots(scene, [&](const Vec3& dot) {
      const Vec3 view = camera.to_view(dot);
      seen.add(view * (camera.distance / projector.w_at(view.z)));
    });
    camera.target += camera.right() * seen.center().x + camera.up() * seen.center().y;
  }
}

Camera framing_camera(const Scene& scene, const ShotOptions& options, bool turntable) {
  Camera camera = classic_camera(
      options.size,
      rotation_xyz(options.rotate) *
          orbit_rotation(view_angles(options.view) + Vec3(options.orbit.y, options.orbit.x, 0)));
  if (options.camera == Framing::ortho) camera.projection = Projection::orthographic;
  if (options.look_at) {
    camera.target = *options.look_at;
    camera.distance = options.distance.value_or(camera.distance);
    const int shorter = std::min(options.size.width, options.size.height);
    camera.focal = options.focal.value_or(classic_camera({0, shorter}).focal);
    return camera;
  }
  Bounds bounds;
  if (options.camera != Framing::classic) {
    for_shown_dots(scene, [&](const Vec3& dot) { bounds.add(dot); });
  }
  camera.target = bounds.center();
  const double radius = glm::length(bounds.size()) / 2;
  camera.distance =
      options.distance.value_or(radius > 0 ? framing_distance * radius : camera.distance);
  if (options.focal) camera.focal = *options.focal;
  if (radius == 0) return camera;

  // The framing is for the usual distance, so that another one moves the camera and shows it.
  Camera usual = camera;
  usual.distance = framing_distance * radius;
  if (!turntable) center_outline(scene, usual);
  camera.target = usual.target;
  if (options.focal) return camera;

  Vec2 spread(0);
  const Spread spread_of = turntable ? spread_on_turntable : spread_at_rest;
  for_shown_dots(scene, [&](const Vec3& dot) { spread = glm::max(spread, spread_of(usual, dot)); });
  const double widest = std::max(spread.x / options.size.width, spread.y / options.size.height);
  if (widest > 1e-12) camera.focal = framed_share / 2 / widest;
  return camera;
}

}  // namespace

void validate(const ShotOptions& options) {
  const auto [width, height] = options.size;
  if (std::min(width, height) < 1 || std::max(width, height) > max_shot_side) {
    fail("a picture's width and height must be from 1 to {}, not {}x{}", max_shot_side, width,
         height);
  }
  if (options.antialias < 1 || options.antialias > max_antialias) {
    fail("antialiasing takes 1 to {} samples per side, not {}", max_antialias, options.antialias);
  }
  if (std::max(width, height) * options.antialias > max_frame_side) {
    fail("a {}x{} picture can be antialiased with at most {} samples per side", width, height,
         max_frame_side / std::max(width, height));
  }
  if (options.light && unit_or_zero(*options.light) == Vec3(0)) fail("the light needs a direction");
}

Camera shot_camera(const Scene& scene, const ShotOptions& options) {
  return framing_camera(scene, options, false);
}

Camera turntable_camera(const Scene& scene, const ShotOptions& options) {
  return framing_camera(scene, options, true);
}

ShotOptions seen_through(const Camera& view, ShotOptions options) {
  const Vec3 angles = orbit_angles(view.rotation);
  options.view = Side::front;
  options.orbit = {angles.y, angles.x};
  options.rotate = {0, 0, angles.z};
  options.camera = view.projection == Projection::perspective ? Framing::fit : Framing::ortho;
  options.look_at = view.target;
  options.distance = view.distance;
  options.focal.reset();
  return options;
}

Camera turned(Camera camera, double degrees) {
  camera.rotation = camera.rotation * rotation_xyz({0, degrees, 0});
  return camera;
}

Scene shot_scene(Scene scene, const ShotOptions& options) {
  scene.light.direction = options.light.value_or(scene.light.direction);
  scene.light.ambient = options.ambient.value_or(scene.light.ambient);
  return scene;
}

RenderOptions render_options(const ShotOptions& options) {
  return {.mode = options.mode,
          .sort = options.sort,
          .shading = options.shading,
          .background = options.background ? to_pixel(*options.background) : 0,
          .threads = options.threads};
}

Image take_shot(const PreparedScene& scene, const Camera& camera, const ShotOptions& options) {
  Frame frame;
  take_shot(scene, camera, options, frame);
  return std::move(frame.image);
}

void take_shot(const PreparedScene& scene, const Camera& camera, const ShotOptions& options,
               Frame& frame) {
  ShotOptions actual = options;
  actual.size = camera.size;
  validate(actual);
  RenderOptions drawing = render_options(options);
  const int side = drawing.line_width = options.antialias;
  if (side == 1) return draw(scene, camera, drawing, frame);

  const Camera fine = render::sampling_camera(camera, side);
  Image image{camera.size, std::vector<Pixel>(camera.size.area())};
  constexpr int strip_samples = 1 << 23;
  const int strip_height = strip_samples / (fine.size.width * side);
  render::with_threads(options.threads, [&] {
    for (int top = 0; top < image.size.height; top += strip_height) {
      const int height = std::min(strip_height, image.size.height - top);
      render::draw_rows(scene, fine, drawing,
                        {0, top * side, fine.size.width, (top + height) * side}, frame);
      render::for_ranges(height, 8, [&](std::size_t first, std::size_t end) {
        for (int y = static_cast<int>(first); y < static_cast<int>(end); ++y) {
          for (int x = 0; x < image.size.width; ++x) {
            image.at(x, top + y) = render::mean_of_samples(frame.image, x * side, y * side, side);
          }
        }
      });
    }
  });
  frame.image = std::move(image);
  frame.camera = camera;
}

Image take_shot(const Scene& scene, const ShotOptions& options) {
  validate(options);
  return take_shot(PreparedScene(shot_scene(scene, options)), shot_camera(scene, options), options);
}

}  // namespace ved
