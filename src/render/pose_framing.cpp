#include "ved/render/pose_framing.hpp"

#include <algorithm>

#include "render/framing.hpp"
#include "render/pipeline/projector.hpp"
#include "ved/model/evaluation.hpp"

namespace ved {
namespace {

/// A low light's shadow has no end, so only this many times the model's height is framed.
constexpr double longest_framed_shadow = 4;

/// A soft shadow on a backdrop may run out of the picture, as it does in a photograph.
constexpr double longest_framed_studio_shadow = 0.3;

/// The origin if the model was built around it, as a game expects. Otherwise the model's middle.
Vec3 foot_of(const Bounds& rest, double ground) {
  const Vec3 off_center = glm::abs(rest.center()) * 4.0;
  if (off_center.x <= rest.size().x && off_center.z <= rest.size().z) return {0, ground, 0};
  return {rest.center().x, ground, rest.center().z};
}

/// How far a shadow lands from its dot, for each unit of height. Nothing if none is seen.
std::optional<Vec3> shadow_fall(const Camera& camera, const Light& light, double longest) {
  const Vec3 toward_light = unit_or_zero(light.direction) * camera.rotation;
  const bool edge_on_or_below =
      camera.projection == Projection::orthographic && camera.backward().y < 1e-9;
  if (toward_light.y <= 0 || edge_on_or_below) return std::nullopt;
  const Vec3 level(toward_light.x, 0, toward_light.z);
  return -level / std::max(toward_light.y, glm::length(level) / longest) - Vec3(0, 1, 0);
}

/// Everything that the frames show.
struct Performance {
  const Scene& scene;
  std::span<const Moment> poses;
  int directions;
  const Progress* progress;

  template <class Visit>
  void for_poses(const Visit& visit) const {
    for (const Moment& moment : poses) {
      stop_if_canceled(progress);
      std::vector<Vec3> dots;
      render::for_shown_dots(posed_scene(scene, moment),
                             [&](const Vec3& dot) { dots.push_back(dot); });
      visit(dots);
    }
  }

  /// The box around all dots and their shadows, as seen on the plane of the camera's target.
  Bounds seen_from(const Stand& stand, const std::optional<Vec3>& fall) const {
    const render::Projector projector(stand.camera);
    const Vec3 view_fall = stand.camera.rotation * fall.value_or(Vec3(0));
    Bounds seen;
    const auto add = [&](const Vec3& view) {
      seen.add(view * (projector.distance / std::max(projector.w_at(view.z), projector.near)));
    };
    for_poses([&](const std::vector<Vec3>& dots) {
      for (int direction = 0; direction < directions; ++direction) {
        stop_if_canceled(progress);
        const Camera camera = stand.turned_by(360.0 * direction / directions);
        for (const Vec3& dot : dots) {
          const Vec3 view = camera.to_view(dot);
          add(view);
          if (fall) add(view + view_fall * (dot.y - stand.foot.y));
        }
      }
    });
    return seen;
  }
};

/// The pixels that a framed model may take up. One more at each edge is for `snap_foot`.
Vec2 framed_room(Size size, const Finish& finish) {
  const Vec2 whole(size.width, size.height);
  const double edge = 1 + (finish.outline ? finish.outline_width : 0);
  return glm::max(glm::min(whole * render::framed_share, whole - 2 * edge), 1.0);
}

/// Puts the foot on a corner between pixels, so that an engine can place sprites exactly.
void snap_foot(Stand& stand) {
  Camera& camera = stand.camera;
  const std::optional<Vec2> at = camera.project(stand.foot);
  if (!at) return;
  const Vec2 past = (*at - glm::round(*at)) / camera.pixels_per_unit(stand.foot);
  camera.target += camera.right() * past.x - camera.up() * past.y;
}

}  // namespace

Camera Stand::turned_by(double degrees) const {
  if (degrees == 0) return camera;
  Camera result = turned(camera, degrees);
  result.target = foot + (camera.target - foot) * rotation_xyz({0, degrees, 0});
  return result;
}

double ground_under(const Scene& scene) {
  Bounds shown;
  render::for_shown_dots(scene, [&](const Vec3& dot) { shown.add(dot); });
  return shown.empty() ? 0 : shown.min.y;
}

Stand frame_poses(const Scene& scene, std::span<const Moment> poses, int directions,
                  const ShotOptions& options, const Finish& finish, const Progress* progress) {
  const Performance performance{scene, poses, directions, progress};
  Bounds rest;
  render::for_shown_dots(scene, [&](const Vec3& dot) { rest.add(dot); });
  Bounds all;
  performance.for_poses([&](const std::vector<Vec3>& dots) {
    for (const Vec3& dot : dots) all.add(dot);
  });

  Stand stand{shot_camera(Scene(), options)};
  Camera& camera = stand.camera;
  if (all.empty()) return stand;
  const double ground = std::min(all.min.y, rest.min.y);
  if (options.look_at || options.camera == Framing::classic) {
    stand.foot = {camera.target.x, ground, camera.target.z};
    return stand;
  }
  stand.foot = foot_of(rest, ground);
  camera.target = {stand.foot.x, all.center().y, stand.foot.z};
  const double longest = finish.is_studio() && options.background && !finish.shadows
                             ? longest_framed_studio_shadow
                             : longest_framed_shadow;
  const auto fall = shades_ground(scene, options, finish)
                        ? shadow_fall(camera, scene.light, longest)
                        : std::nullopt;
  const double radius = glm::length(glm::max(all.max - camera.target, camera.target - all.min));
  if (radius == 0) return stand;
  // The camera must stand clear of the shadow too.
  const double shadow = glm::length(fall.value_or(Vec3(0))) * (all.max.y - ground);
  camera.distance = render::framing_distance * std::max(radius, (radius + shadow) / 2);

  // In perspective, each look gets closer to the middle.
  Bounds seen = performance.seen_from(stand, fall);
  for (int look = 0; look < (camera.projection == Projection::perspective ? 2 : 1); ++look) {
    camera.target += camera.right() * seen.center().x + camera.up() * seen.center().y;
    seen = performance.seen_from(stand, fall);
  }
  const Vec2 needed = 2.0 * Vec2(glm::max(seen.max, -seen.min)) / camera.distance;
  const Vec2 share = needed / framed_room(options.size, finish);
  const double widest = std::max(share.x, share.y);
  if (!options.focal && widest > 1e-12) camera.focal = 1 / widest;
  camera.distance = options.distance.value_or(camera.distance);
  snap_foot(stand);
  return stand;
}

}  // namespace ved
