#include "target/film/film_shots.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include "target/starter/starter_colors.hpp"
#include "target/starter/starter_layout.hpp"
#include "ved/base/text.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/posing.hpp"
#include "ved/model/staging.hpp"
#include "ved/ops/bsp_pieces.hpp"
#include "ved/render/camera.hpp"
#include "ved/target/export.hpp"

namespace ved {
namespace {

constexpr std::size_t most_film_polygons = 50'000;

/// A line or a point as a face that is one pixel thick, and a little nearer than what it lies on.
std::vector<Vec3> line_as_face(Vec3 from, Vec3 to, Size size) {
  constexpr double lead = 1.002;
  const bool is_steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
  if (is_steep ? to.y < from.y : to.x < from.x) std::swap(from, to);
  for (Vec3* end : {&from, &to}) {
    *end = {std::clamp(std::floor(end->x), 0.0, size.width - 1.0),
            std::clamp(std::floor(end->y), 0.0, size.height - 1.0), end->z * lead};
  }
  if (is_steep) return {from, to + Vec3(0, 1, 0), to + Vec3(1, 1, 0), from + Vec3(1, 0, 0)};
  return {from, from + Vec3(0, 1, 0), to + Vec3(1, 1, 0), to + Vec3(1, 0, 0)};
}

/// `mesh` is in the camera's axes.
void add_screen_faces(std::vector<ScreenFace>& faces, const Mesh& mesh, const Scene& posed,
                      const ScreenPalette& palette, const ScreenLens& lens) {
  constexpr double least_area = 1e-4;
  for (const PolygonId id : mesh.polygon_ids()) {
    if (mesh.styles[id].hidden()) continue;
    const std::span<const Shade> ramp = palette.ramp(posed.palette.wrap(mesh.styles[id].color));
    const Outline whole(mesh, id);
    if (whole.size() < 3) {
      const std::vector<Vec3> ends = lens.on_screen({whole[0], whole[whole.size() - 1]});
      if (!ends.empty())
        faces.push_back({line_as_face(ends.front(), ends.back(), lens.size), ramp.back().color});
      continue;
    }
    for (const std::vector<DotId>& piece :
         warp(whole) > fold_tolerance ? ops::triangle_pieces(whole) : ops::convex_pieces(whole)) {
      const Vec3 normal = unit_normal({whole.dots, piece});
      if (glm::dot(normal, whole.dots[piece[0]]) >= 0) continue;
      std::vector<Vec3> corners;
      corners.reserve(piece.size());
      for (const DotId dot : piece) corners.push_back(whole.dots[dot]);
      corners = lens.on_screen(std::move(corners));
      // As the preview rounds it.
      const std::size_t brightness = std::lround(posed.light.brightness(normal) * 255);
      if (screen_area(corners) > least_area)
        faces.push_back({corners, ramp[(brightness * (ramp.size() - 1) + 127) / 255].color});
    }
  }
}

}  // namespace

FilmShots::FilmShots(const Scene& scene, const Target& target, Progress* progress)
    : scene_(exported_part(scene, target.settings)), target_(target) {
  const std::size_t polygons = baked_counts(scene_).polygons;
  if (polygons == 0) fail("there are no polygons to show");
  if (polygons > most_film_polygons) {
    fail("a film is limited to {} polygons, and there are {}; reduce them with 'decimate'",
         with_commas(most_film_polygons), with_commas(polygons));
  }
  if (!target.settings.clip.empty()) clip_ = find_clip(scene_, target.settings.clip);
  for (const ClipId clip : IdRange<ClipId>(scene_.clips.size())) {
    if (!clip_.valid() && is_filmed(scene_, clip)) clip_ = clip;
  }
  if (clip_.valid()) seconds_ = scene_.clips[clip_].seconds;

  const Mesh rest = merged_mesh(scene_);
  center_ = bounds(rest).center();
  constexpr int poses = 60;
  for (int i = 0; i < (clip_.valid() ? poses : 1); ++i) {
    stop_if_canceled(progress);
    const Mesh posed = merged_mesh(posed_scene(scene_, {clip_, seconds_ * i / poses}));
    for (const Vec3& dot : posed.dots) radius_ = std::max(radius_, glm::distance(dot, center_));
  }
  if (radius_ == 0) radius_ = 1;
  used_ = used_colors(rest, scene_.palette);
  background_ = background_for_starter(scene_);
  target_.settings.screen.dither = false;
  palette_ = palette_with_background(scene_.palette, used_, target_.settings.screen, background_);
}

ScreenPalette FilmShots::palette_at(double time) const {
  const Staging staging = unfaded_staging_at(scene_, {clip_, time});
  const Rgb background = staging.background.value_or(background_);
  if (staging.palette == scene_.palette && background == background_) return palette_;
  return palette_with_background(staging.palette, used_, target_.settings.screen, background);
}

Rgb FilmShots::faded(Rgb color, double time) const {
  if (!clip_.valid()) return color;
  const Clip& clip = scene_.clips[clip_];
  const Fade fade = value_at(clip.keys.fade, clip, time, Fade());
  return blended(color, fade.color, fade.amount);
}

FilmShots::Viewpoint FilmShots::viewpoint_at(double time, Size size) const {
  if (const auto seen = staging_at(scene_, {clip_, time}).camera; seen && clip_.valid()) {
    const Mat3 turn = glm::transpose(seen->axes);
    const Camera like_pictures{.distance = seen->distance};
    return {{turn, turn * -seen->eye},
            {size, seen->focal_length(target_.size.height), like_pictures.near_distance()}};
  }
  const double yaw = showcase_angles.y + (clip_.valid() ? 0 : 360 * time / seconds_);
  const StarterPlace camera = turntable_place(radius_, yaw);
  const Mat3 turn = glm::transpose(camera.rotation);
  return {{turn, turn * -(center_ + camera.at)},
          {size, turntable_focal * target_.size.height, radius_}};
}

std::vector<ScreenFace> FilmShots::faces_at(double time, Size size) const {
  const Scene posed = posed_scene(scene_, {clip_, time});
  const ScreenPalette palette = palette_at(time);
  const auto [view, lens] = viewpoint_at(time, size);
  std::vector<ScreenFace> faces;
  for (const Object& object : posed.objects) {
    if (object.hidden) continue;
    Mesh mesh = object.mesh;
    for (Vec3& dot : mesh.dots.edit()) dot = view(dot);
    add_screen_faces(faces, mesh, posed, palette, lens);
  }
  return faces;
}

}  // namespace ved
