#include "ved/picture/filming.hpp"

#include <filesystem>

#include "ved/base/text.hpp"
#include "ved/io/image_file.hpp"
#include "ved/model/posing.hpp"
#include "ved/model/staging.hpp"
#include "ved/picture/picture.hpp"
#include "ved/platform/files.hpp"

namespace ved {
namespace {

/// Where `%d` or `%0Nd` stands in a file's name.
struct NumberPlace {
  std::size_t first = 0;
  std::size_t length = 0;
  int digits = 1;
};

std::optional<NumberPlace> number_place_in(std::string_view name) {
  for (std::size_t at = name.find('%'); at != std::string_view::npos; at = name.find('%', at + 1)) {
    const std::string_view rest = name.substr(at);
    if (rest.starts_with("%d")) return NumberPlace{at, 2};
    if (rest.size() > 3 && rest[1] == '0' && rest[2] >= '1' && rest[2] <= '9' && rest[3] == 'd')
      return NumberPlace{at, 4, rest[2] - '0'};
  }
  return std::nullopt;
}

}  // namespace

ShotOptions staged_shot(const Scene& scene, const PictureOptions& options, Moment moment) {
  if (options.clip && options.time) moment = {find_clip(scene, *options.clip), *options.time};
  const bool is_named = options.through && !options.through->empty();
  const Staging staging =
      staging_at(scene, moment, is_named ? find_camera(scene, *options.through) : ObjectId());
  ShotOptions shot = options.shot;
  if (shot.background && staging.background && !options.overrides_background)
    shot.background = staging.background;
  if (!options.through) return shot;
  if (!staging.camera) fail("the model has no camera");
  const CameraView& view = *staging.camera;
  shot = seen_through(
      {.rotation = glm::transpose(view.axes), .target = view.target(), .distance = view.distance},
      shot);
  shot.focal = view.focal_length(options.target ? options.target->size.height : shot.size.height);
  return shot;
}

bool is_frame_pattern(const Path& path) {
  return picture_format_of(path) == PictureFormat::png &&
         number_place_in(path.filename().string()).has_value();
}

Path frame_path(const Path& pattern, int number) {
  std::string name = pattern.filename().string();
  const NumberPlace place = number_place_in(name).value_or(NumberPlace());
  name.replace(place.first, place.length, fmt::format("{:0{}}", number, place.digits));
  return pattern.parent_path() / name;
}

std::vector<Path> save_numbered_frames(const Scene& scene, const Path& pattern,
                                       PictureOptions options, Progress* progress) {
  options.numbered = true;
  PictureFrames frames(scene, options, PictureFormat::png, progress);
  std::error_code told_by_writing;
  std::filesystem::create_directories(pattern.parent_path(), told_by_writing);
  std::vector<Path> written;
  for (int frame = 0; frame < frames.count(); ++frame) {
    report(progress, 1.0 * frame / frames.count());
    write_file(written.emplace_back(frame_path(pattern, frame + 1)),
               encode_png(frames.draw(frame)));
  }
  report(progress, 1);
  return written;
}

}  // namespace ved
