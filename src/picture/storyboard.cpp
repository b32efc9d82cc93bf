#include "ved/picture/storyboard.hpp"

#include <algorithm>
#include <cmath>

#include "ved/base/text.hpp"
#include "ved/model/posing.hpp"

namespace ved {
namespace {

void require_fitting(glm::ivec2 grid, int cells, Size size, PictureFormat format) {
  constexpr std::size_t max_gif_pixels = 1'000'000'000;
  const Size sheet{grid.x * size.width, grid.y * size.height};
  if (format == PictureFormat::png && std::max(sheet.width, sheet.height) > max_shot_side) {
    fail("the sprite sheet would be {}x{}, and a side is limited to {}", sheet.width, sheet.height,
         max_shot_side);
  }
  if (format == PictureFormat::gif && size.area() * cells > max_gif_pixels) {
    fail("a GIF is limited to {} pixels in all frames together", with_commas(max_gif_pixels));
  }
}

constexpr double usual_fps = 25;

int steps_in(double seconds, double fps) {
  const double steps = std::round(seconds * fps);
  return steps >= 1 ? static_cast<int>(std::min(steps, 1e9)) : 1;
}

int turntable_frames(const PictureOptions& options, PictureFormat format) {
  if (options.frames) return *options.frames;
  if (options.fps && !options.plays()) return steps_in(options.seconds, *options.fps);
  return format == PictureFormat::gif || options.numbered ? default_gif_frames : 1;
}

int most_frames(const PictureOptions& options) {
  return options.numbered ? max_numbered_frames : max_turntable_frames;
}

int clip_frames(const Clip& clip, const PictureOptions& options, PictureFormat format) {
  if (options.frames) return *options.frames;
  if (!options.fps && !options.numbered) return usual_pose_count(clip, format);
  const double fps = options.fps.value_or(usual_fps);
  const int count = steps_in(clip.seconds, fps) + (clip.loops ? 0 : 1);
  if (count > most_frames(options)) {
    fail("at {} frames a second, the clip would take {}, and the limit is {}", fps,
         counted(count, "frame"), with_commas(most_frames(options)));
  }
  return count;
}

/// As square as the frames make it.
glm::ivec2 turntable_grid(int frames) {
  const int columns = static_cast<int>(std::ceil(std::sqrt(frames)));
  return {columns, (frames + columns - 1) / columns};
}

/// At rest, there is one that is not valid.
std::vector<ClipId> playing_clips(const Scene& scene, const PictureOptions& options) {
  if (options.all_clips) {
    if (scene.clips.empty()) fail("the model has no clips");
    return ids_where<ClipId>(scene.clips.size(), [](ClipId) { return true; });
  }
  return {options.clip && !options.time ? find_clip(scene, *options.clip) : ClipId()};
}

void validate_motion(const PictureOptions& options, PictureFormat format) {
  if (options.time && !options.clip) fail("a time needs a clip");
  if (options.time && !std::isfinite(*options.time)) fail("a time must be a number of seconds");
  if (options.all_clips && options.clip) fail("choose one clip or all clips, not both");
  if (options.fps && options.frames) fail("give a number of frames or a frame rate, not both");
  if (options.fps && format != PictureFormat::gif && !options.numbered)
    fail("a frame rate is for a .gif, or for numbered frames such as frame%04d.png");
  if ((options.all_clips || options.directions) &&
      (format != PictureFormat::png || options.numbered))
    fail("only a sprite sheet holds several directions or clips; use .png");
  if (options.plays() && format == PictureFormat::svg)
    fail("an SVG holds one pose; give the clip a time, or use .gif or .png");
  if (!options.directions) return;
  if (*options.directions < 1 || *options.directions > max_directions)
    fail("a sprite sheet takes 1 to {} directions, not {}", max_directions, *options.directions);
  if (!options.plays() && options.frames.value_or(1) > 1)
    fail(
        "a still model has only one frame for each direction; for more frames, choose a clip and "
        "no time");
}

void validate_drawing(const PictureOptions& options, PictureFormat format) {
  const Size size = options.shot.size;
  if (format == PictureFormat::svg && options.target)
    fail("a target's picture is made of pixels; use .png or .gif");
  if (options.renderer == Renderer::plain &&
      (options.shot.mode != DrawMode::solid || options.shot.antialias > 1 || options.target ||
       format == PictureFormat::svg)) {
    fail(
        "the plain renderer draws solid faces to a .png or .gif, without antialiasing or a target");
  }
  if (options.target &&
      (size.width < options.target->size.width || size.height < options.target->size.height)) {
    fail("a picture for this target must be at least {}x{}", options.target->size.width,
         options.target->size.height);
  }
  const Finish& finish = options.finish;
  if (!finish.any()) return;
  const std::string_view extra = finish.is_studio()    ? "studio look"
                                 : finish.needs_room() ? "shadows or outline"
                                 : finish.normals      ? "normal map"
                                                       : "limit on colors";
  if (format == PictureFormat::svg) fail("an SVG has no {}; use .png or .gif", extra);
  if (options.target) fail("a target's picture shows what the machine draws: no {}", extra);
  if (options.renderer == Renderer::plain) fail("the plain renderer draws no {}", extra);
  if (finish.normals && format != PictureFormat::png) fail("a normal map needs a .png");
  validate(finish, options.shot);
}

}  // namespace

int usual_pose_count(const Clip& clip, PictureFormat format) {
  constexpr double most = 500;
  if (format != PictureFormat::gif) return default_sheet_frames;
  const double steps = std::clamp(std::round(clip.seconds * usual_fps), 2.0, most);
  return static_cast<int>(steps) + (clip.loops ? 0 : 1);
}

void validate(const PictureOptions& options, PictureFormat format) {
  validate(options.shot);
  const int frames = turntable_frames(options, format);
  if (frames < 1 || frames > most_frames(options)) {
    fail("a {} takes 1 to {} frames, not {}", options.plays() ? "clip" : "turntable",
         most_frames(options), frames);
  }
  if (!std::isfinite(options.seconds) || options.seconds < 0.1 || options.seconds > 600) {
    fail("a turn takes 0.1 to 600 seconds");
  }
  validate_motion(options, format);
  if (format == PictureFormat::svg && frames > 1)
    fail("an SVG holds one view; use .gif or .png for a turntable");
  validate_drawing(options, format);
  if (!options.plays() && !options.directions && !options.numbered)
    require_fitting(turntable_grid(frames), frames, options.shot.size, format);
}

Storyboard::Storyboard(const Scene& scene, const PictureOptions& options, PictureFormat format) {
  validate(options, format);
  if (!options.plays() && !options.directions) {
    directions = turntable_frames(options, format);
    grid = turntable_grid(directions);
    poses.emplace_back();
    for (int i = 0; i < directions; ++i) {
      cells.push_back(
          {{}, 360.0 * i / directions, options.seconds / directions, {i % grid.x, i / grid.x}});
    }
    return;
  }

  directions = options.directions.value_or(1);
  const std::vector<ClipId> clips = playing_clips(scene, options);
  const int clip_count = static_cast<int>(clips.size());
  const Clip still{options.clip.value_or("rest"), options.seconds / directions};
  const int frames = options.plays() ? clip_frames(scene.clips[clips[0]], options, format) : 1;
  const int count = clip_count * directions * frames;
  if (count > max_sheet_cells && !options.numbered) {
    fail("the sprite sheet would have {} cells, and is limited to {}", with_commas(count),
         with_commas(max_sheet_cells));
  }
  // Clips lie under one another, and go on to the right if the sheet would be too high.
  const int stacked_clips =
      std::clamp(max_shot_side / (directions * options.shot.size.height), 1, clip_count);
  grid = {(clip_count + stacked_clips - 1) / stacked_clips * frames, stacked_clips * directions};
  if (!options.numbered) require_fitting(grid, count, options.shot.size, format);

  for (int number = 0; number < clip_count; ++number) {
    const ClipId id = clips[number];
    const Clip& clip = id.valid() ? scene.clips[id] : still;
    const glm::ivec2 corner(number / stacked_clips * frames, number % stacked_clips * directions);
    for (int direction = 0; direction < directions; ++direction) {
      strips.push_back({directions > 1 ? fmt::format("{}_{}", clip.name, direction) : clip.name,
                        static_cast<int>(cells.size()), frames, clip.loops});
      for (int frame = 0; frame < frames; ++frame) {
        const Moment moment{id, frame_time(clip, frame, frames)};
        if (direction == 0) poses.push_back(moment);
        cells.push_back({moment, 360.0 * direction / directions, frame_time(clip, 1, frames),
                         corner + glm::ivec2(frame, direction)});
      }
    }
  }
}

double Storyboard::seconds() const {
  double sum = 0;
  for (const Cell& cell : cells) sum += cell.seconds;
  return sum;
}

int Storyboard::cell_at(double time) const {
  double left = std::fmod(time, seconds());
  std::size_t cell = 0;
  for (; cell + 1 < cells.size() && left >= cells[cell].seconds; ++cell)
    left -= cells[cell].seconds;
  return static_cast<int>(cell);
}

}  // namespace ved
