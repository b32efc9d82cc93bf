#include "ved/picture/picture.hpp"

#include <algorithm>
#include <numeric>

#include "picture/gif.hpp"
#include "picture/pasting.hpp"
#include "picture/sheet_index.hpp"
#include "ved/base/text.hpp"
#include "ved/io/image_file.hpp"
#include "ved/picture/filming.hpp"
#include "ved/platform/files.hpp"

namespace ved {
namespace {

Phase frame_phase(Progress* progress, int number, const PictureFrames& frames) {
  report(progress, 1.0 * number / frames.count());
  return {progress, 1.0 * number / frames.count(), (number + 1.0) / frames.count()};
}

FinishedShot draw_sheet(PictureFrames& frames, Size cell, Progress* progress) {
  if (frames.count() == 1) return frames.draw_with_normals(0, frame_phase(progress, 0, frames));
  const Storyboard& board = frames.board();
  // All directions of a pose come together, so that it is prepared once.
  std::vector<int> order(frames.count());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int frame) {
    const Moment& moment = board.cells[frame].moment;
    return std::pair(moment.clip.value, moment.time);
  });
  const Size whole{board.grid.x * cell.width, board.grid.y * cell.height};
  FinishedShot sheet{blank_image(whole, frames.background())};
  for (int i = 0; i < frames.count(); ++i) {
    const FinishedShot frame = frames.draw_with_normals(order[i], frame_phase(progress, i, frames));
    const glm::ivec2 corner = board.cells[order[i]].place * glm::ivec2(cell.width, cell.height);
    paste(frame.image, sheet.image, corner);
    if (frame.normals.pixels.empty()) continue;
    if (i == 0) sheet.normals = blank_image(whole, 0);
    paste(frame.normals, sheet.normals, corner);
  }
  return sheet;
}

/// A normal map, if there is one, goes to `normals`.
std::string encode_frames(PictureFrames& frames, const PictureOptions& options,
                          PictureFormat format, Progress* progress, AtomicFile* normals = nullptr) {
  if (format == PictureFormat::png) {
    const FinishedShot sheet = draw_sheet(frames, options.shot.size, progress);
    if (normals != nullptr) normals->write(encode_png(sheet.normals));
    return options.finish.colors.any() ? encode_indexed_png(sheet.image, frames.first_colors())
                                       : encode_png(sheet.image);
  }
  const auto draw_frame = [&](int frame) {
    return frames.draw(frame, frame_phase(progress, frame, frames));
  };
  GifOptions gif{options.shot.size, frames.count(), options.seconds, !options.shot.background};
  if (options.plays()) {
    gif.seconds = frames.board().seconds();
    gif.loops = frames.board().strips.front().loops;
  }
  return encode_gif(gif, draw_frame);
}

}  // namespace

std::optional<PictureFormat> picture_format_of(const Path& path) {
  return parse_name<PictureFormat>(picture_extensions, path.extension().string());
}

std::string encode_picture(const Scene& scene, PictureFormat format, const PictureOptions& options,
                           Progress* progress) {
  validate(options, format);
  if (format == PictureFormat::svg)
    return encode_svg(pictured_scene(scene, options, PictureFormat::svg),
                      staged_shot(scene, options), progress);
  PictureFrames frames(scene, options, format, progress);
  return encode_frames(frames, options, format, progress);
}

Path normal_map_path(const Path& picture) {
  return Path(picture).replace_filename(picture.stem().string() + "-normals.png");
}

std::vector<Path> save_picture(const Scene& scene, const Path& path, const PictureOptions& options,
                               Progress* progress) {
  const auto format = picture_format_of(path);
  if (!format) fail("{}: a picture must be {}", path.string(), list_of(picture_extensions));
  if (is_frame_pattern(path)) return save_numbered_frames(scene, path, options, progress);
  validate(options, *format);
  AtomicFile file(path);
  std::vector<Path> written{path};
  std::optional<AtomicFile> index;
  std::optional<AtomicFile> normals;
  if (format == PictureFormat::svg) {
    file.write(encode_svg(pictured_scene(scene, options, PictureFormat::svg),
                          staged_shot(scene, options), progress));
  } else {
    PictureFrames frames(scene, options, *format, progress);
    if (format == PictureFormat::png && (options.frames || !frames.board().strips.empty())) {
      written.push_back(Path(path).replace_extension(".json"));
      require_replaceable_index(written.back());
      index.emplace(written.back()).write(sheet_index(path, frames, options));
    }
    if (options.finish.normals) normals.emplace(written.emplace_back(normal_map_path(path)));
    file.write(encode_frames(frames, options, *format, progress, normals ? &*normals : nullptr));
  }
  report(progress, 1);
  if (index) index->commit();
  if (normals) normals->commit();
  file.commit();
  return written;
}

}  // namespace ved
