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

Image draw_sheet(PictureFrames& frames, Size cell, Progress* progress) {
  const Storyboard& board = frames.board();
  // All directions of a pose come together, so that it is prepared once.
  std::vector<int> order(frames.count());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int frame) {
    const Moment& moment = board.cells[frame].moment;
    return std::pair(moment.clip.value, moment.time);
  });
  Image sheet =
      blank_image({board.grid.x * cell.width, board.grid.y * cell.height}, frames.background());
  for (int i = 0; i < frames.count(); ++i) {
    report(progress, 1.0 * i / frames.count());
    paste(frames.draw(order[i]), sheet,
          board.cells[order[i]].place * glm::ivec2(cell.width, cell.height));
  }
  return sheet;
}

std::string encode_frames(PictureFrames& frames, const PictureOptions& options,
                          PictureFormat format, Progress* progress) {
  const auto draw_frame = [&](int frame) {
    report(progress, 1.0 * frame / frames.count());
    return frames.draw(frame);
  };
  if (format == PictureFormat::png) {
    return encode_png(frames.count() == 1 ? draw_frame(0)
                                          : draw_sheet(frames, options.shot.size, progress));
  }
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

std::vector<Path> save_picture(const Scene& scene, const Path& path, const PictureOptions& options,
                               Progress* progress) {
  const auto format = picture_format_of(path);
  if (!format) fail("{}: a picture must be {}", path.string(), list_of(picture_extensions));
  if (is_frame_pattern(path)) return save_numbered_frames(scene, path, options, progress);
  validate(options, *format);
  AtomicFile file(path);
  std::vector<Path> written{path};
  std::optional<AtomicFile> index;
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
    file.write(encode_frames(frames, options, *format, progress));
  }
  report(progress, 1);
  if (index) index->commit();
  file.commit();
  return written;
}

}  // namespace ved
