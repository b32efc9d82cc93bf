#include <algorithm>

#include "picture/color_limiter.hpp"
#include "picture/pasting.hpp"
#include "picture/steadying.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/posing.hpp"
#include "ved/ops/travel.hpp"
#include "ved/picture/filming.hpp"
#include "ved/picture/picture.hpp"
#include "ved/render/plain_renderer.hpp"
#include "ved/target/auto_scale.hpp"
#include "ved/target/export.hpp"
#include "ved/target/screen_palette.hpp"

namespace ved {
namespace {

/// Keys that are each within the limits can together carry a dot past them.
Scene checked_pose(const Scene& scene, const Moment& moment) {
  Scene pose = posed_scene(scene, moment);
  for (const Object& object : pose.objects) validate(object.mesh);
  return pose;
}

/// One scale for all poses, or the model would jitter. A large model is judged by evenly spread
/// ones.
double scale_for_poses(const Scene& scene, std::span<const Moment> poses,
                       const ExportSettings& settings) {
  constexpr std::size_t most_elements = 1'000'000;
  const Counts counts = baked_counts(scene);
  const std::size_t step = 1 + poses.size() * (counts.dots + counts.corners) / most_elements;
  Scene together;
  for (std::size_t i = 0; i < poses.size(); i += step) {
    const Scene pose = exported_part(checked_pose(scene, poses[i]), settings);
    together.objects.push_back({"", merged_mesh(pose)});
  }
  return chosen_scale(merged_mesh(together), settings);
}

bool fades_afterward(const Finish& finish) { return finish.is_studio() && !finish.colors.any(); }

void fade_picture(Image& image, const Scene& stored, const PictureOptions& options, Moment moment) {
  if (options.clip && options.time) moment = {find_clip(stored, *options.clip), *options.time};
  if (moment.at_rest()) return;
  const Clip& clip = stored.clips[moment.clip];
  const Fade fade = value_at(clip.keys.fade, clip, moment.time, Fade());
  if (fade.amount == 0) return;
  for (Pixel& pixel : image.pixels)
    pixel = to_pixel(blended(rgb_of(pixel), fade.color, fade.amount), alpha_of(pixel));
}

}  // namespace

PictureFrames::PictureFrames(const Scene& scene, const PictureOptions& options,
                             PictureFormat format, Progress* progress)
    : options_(options), format_(format), board_(scene, options, format), stored_(scene) {
  if (options.finish.is_studio() && !options.shot.light && !options.through) {
    // In the viewer's axes, the sun stays where it is while the model turns. A camera of the
    // scene's own moves under it.
    sun_axes_ = shot_camera(Scene(), options.shot).rotation;
    options_.shot.light = *sun_axes_ * look_of(scene, options.finish).toward_sun();
  }
  // Without its gradient, a studio picture has the background that was asked for.
  options_.overrides_background |= options.finish.is_studio();
  if (options.finish.shadows && !options.finish.is_studio())
    options_.shot = lit_for_shadows(options.shot, scene.light);
  // The studio would shade faded colors, and leave its sky. So there the finished picture fades.
  Scene unfaded = scene;
  if (fades_afterward(options.finish)) {
    for (Clip& clip : unfaded.clips) clip.keys.fade = {};
  }
  scene_ = shot_scene(pictured_scene(std::move(unfaded), options, format, progress), options_.shot);
  ShotOptions framed = staged_shot(stored_, options_, board_.poses.front());
  if (options.target) framed.size = options.target->size;

  const bool stands = !board_.strips.empty() || options.finish.needs_room();
  if (stands || options.finish.any()) scene_ = baked_scene(std::move(scene_));
  if (stands) {
    const auto framed_poses =
        std::span(board_.poses).first(options.through ? 1 : board_.poses.size());
    stand_ = frame_poses(scene_, framed_poses, board_.directions, framed, options.finish, progress);
  } else {
    const Camera camera =
        count() > 1 ? turntable_camera(scene_, framed) : shot_camera(scene_, framed);
    stand_ = {camera, camera.target};
  }
  if (options_.target && options.plays()) {
    ExportSettings& settings = options_.target->settings;
    settings.scale = scale_for_poses(scene_, board_.poses, settings);
  }
  pose_for(board_.poses.front(), progress);
}

bool PictureFrames::is_steadied() const {
  const Size size = options_.shot.size;
  return options_.finish.colors.any() && options_.plays() && !options_.through &&
         std::max(size.width, size.height) <= largest_steadied_sprite;
}

void PictureFrames::pose_for(const Moment& moment, Progress* progress) {
  pose_ = scene_;
  if (!moment.at_rest()) {
    // Keys move the studio's sun as far as they move the document's own light.
    pose_.light.direction = stored_.light.direction;
    pose_ = shot_scene(checked_pose(pose_, moment), options_.shot);
  }
  shot_ = staged_shot(stored_, options_, moment);
  if (sun_axes_) shot_.light = *sun_axes_ * look_of(pose_, options_.finish).toward_sun();
  if (!is_steadied()) {
    prepare(pose_, progress);
  } else if (moment.clip != moment_.clip) {
    first_pose_ = checked_pose(scene_, {moment.clip, 0});
    first_spots_.clear();
  }
  moment_ = moment;
}

void PictureFrames::prepare(const Scene& pose, Progress* progress) {
  if (options_.target) {
    preview_.update(pose, *options_.target, progress);
  } else {
    prepared_.update(pose, progress);
  }
}

void PictureFrames::prepare_steadied(int frame, Progress* progress) {
  const double degrees = board_.cells[frame].degrees;
  if (!first_spots_.contains(degrees)) {
    prepare(first_pose_);
    finisher_.keep_to_spots({});
    first_spots_[degrees] = finisher_
                                .take(prepared_, camera(frame), shot_,
                                      {.colors = options_.finish.colors}, {}, Phase(progress))
                                .spots;
  }
  finisher_.keep_to_spots(first_spots_[degrees]);
  prepare(steadied_pose(pose_, first_pose_, scene_, camera(frame)));
}

Pixel PictureFrames::background() const {
  const Finish& finish = options_.finish;
  Pixel wanted = render_options(shot_).background;
  if (wanted != 0 && finish.is_studio() && finish.gradient)
    wanted = to_pixel(look_of(scene_, finish).bottom);
  if (finish.colors.any()) {
    FinishedShot dot{.image = blank_image({1, 1}, wanted), .entries = {-1}};
    keep_to_color_limit(dot, scene_, shot_, finish);
    return dot.image.pixels[0];
  }
  return options_.target ? preview_.on_screen(wanted) : wanted;
}

Camera PictureFrames::camera(int frame) const {
  const Storyboard::Cell& cell = board_.cells[frame];
  if (!options_.through) return stand_.turned_by(cell.degrees);
  ShotOptions shot = staged_shot(stored_, options_, cell.moment);
  shot.size = stand_.camera.size;
  return turned(shot_camera(Scene(), shot), cell.degrees);
}

int PictureFrames::zoom() const {
  return std::min(options_.shot.size.width / stand_.camera.size.width,
                  options_.shot.size.height / stand_.camera.size.height);
}

glm::ivec2 PictureFrames::screen_corner() const {
  return glm::ivec2(options_.shot.size.width - stand_.camera.size.width * zoom(),
                    options_.shot.size.height - stand_.camera.size.height * zoom()) /
         2;
}

Vec2 PictureFrames::anchor() const {
  const Size screen = stand_.camera.size;
  const Vec2 at =
      stand_.camera.project(stand_.foot).value_or(Vec2(screen.width, screen.height) / 2.0);
  return Vec2(screen_corner()) + glm::round(at) * static_cast<double>(zoom());
}

Image PictureFrames::draw(int frame, Progress* progress) {
  return draw_with_normals(frame, progress).image;
}

FinishedShot PictureFrames::draw_with_normals(int frame, Progress* progress) {
  if (const Moment& moment = board_.cells[frame].moment; moment != moment_) pose_for(moment);
  if (is_steadied()) prepare_steadied(frame, progress);
  const ShotOptions& shot = shot_;
  if (options_.renderer == Renderer::plain)
    return {draw_plain(prepared_.scene(), camera(frame), render_options(shot))};
  if (const Finish& finish = options_.finish; finish.any()) {
    const Ground ground{.y = stand_.foot.y, .stippled = format_ == PictureFormat::gif};
    FinishedShot finished =
        finisher_.take(prepared_, camera(frame), shot, finish, ground, progress);
    if (finish.colors.any()) keep_to_color_limit(finished, prepared_.scene(), shot, finish);
    if (fades_afterward(finish)) fade_picture(finished.image, stored_, options_, moment_);
    return finished;
  }
  if (!options_.target) return {take_shot(prepared_, camera(frame), shot)};
  Image image = blank_image(shot.size, background());
  paste(preview_.draw(camera(frame), render_options(shot)), image, screen_corner(), zoom());
  return {image};
}

std::vector<Pixel> PictureFrames::first_colors() const {
  const Finish& finish = options_.finish;
  std::vector<Pixel> colors;
  for (const Rgb color : finish.colors.palette) colors.push_back(to_pixel(color));
  if (!colors.empty()) return colors;
  colors.push_back(background());
  const std::vector<bool> used = used_colors(merged_mesh(scene_), scene_.palette);
  for (std::size_t entry = 0; entry < used.size(); ++entry) {
    if (!used[entry]) continue;
    for (const Rgb shade :
         allowed_shades(scene_, options_.shot, finish, static_cast<ColorIndex>(entry)))
      colors.push_back(to_pixel(shade));
  }
  return colors;
}

Scene pictured_scene(Scene scene, const PictureOptions& options, PictureFormat format,
                     const Progress* progress) {
  const bool is_sprite_sheet = format == PictureFormat::png && options.plays() && !options.numbered;
  // A camera was placed for the model where it really goes.
  if (!options.through && options.in_place.value_or(is_sprite_sheet)) {
    if (options.clip) ops::take_out_travel(scene, find_clip(scene, *options.clip), progress);
    for (const ClipId clip : IdRange<ClipId>(options.all_clips ? scene.clips.size() : 0))
      ops::take_out_travel(scene, clip, progress);
  }
  if (!options.clip || !options.time) return scene;
  return checked_pose(scene, {find_clip(scene, *options.clip), *options.time});
}

}  // namespace ved
