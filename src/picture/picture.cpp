#include "ved/picture/picture.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "picture/gif.hpp"
#include "ved/io/image_file.hpp"
#include "ved/model/text.hpp"
#include "ved/render/plain_renderer.hpp"

namespace ved {
namespace {

/// As square a grid as the frames make, filled row by row.
struct SheetGrid {
  Size frame;
  int columns = 1;
  int rows = 1;

  SheetGrid(Size frame_size, int count)
      : frame(frame_size),
        columns(static_cast<int>(std::ceil(std::sqrt(count)))),
        rows((count + columns - 1) / columns) {}

  Size size() const { return {columns * frame.width, rows * frame.height}; }
  glm::ivec2 corner(int index) const {
    return {index % columns * frame.width, index / columns * frame.height};
  }
};

int frame_count(const PictureOptions& options, PictureFormat format) {
  return options.frames.value_or(format == PictureFormat::gif ? default_gif_frames : 1);
}

int whole_zoom(Size small, Size large) {
  return std::min(large.width / small.width, large.height / small.height);
}

Image blank_image(Size size, Pixel color) { return {size, std::vector<Pixel>(size.area(), color)}; }

void paste(const Image& image, Image& onto, glm::ivec2 corner, int zoom = 1) {
  for (int y = 0; y < image.size.height * zoom; ++y) {
    for (int x = 0; x < image.size.width * zoom; ++x) {
      onto.at(corner.x + x, corner.y + y) = image.at(x / zoom, y / zoom);
    }
  }
}

/// The user named only the picture, so a file of the index's name may be something else entirely.
void require_replaceable_index(const Path& path) {
  if (!std::filesystem::exists(path)) return;
  constexpr std::size_t max_index_bytes = 16 << 20;
  const auto old = nlohmann::json::parse(read_file(path, max_index_bytes), nullptr, false);
  const nlohmann::json::json_pointer maker("/meta/app");
  if (!old.contains(maker) || old.at(maker) != "ved") {
    fail(
        "{}: the sheet's index would replace this file, which ved did not write; choose another "
        "name",
        path.string());
  }
}

/// In the "JSON array" layout of sprite packers, with each frame's angle added.
std::string sheet_index(const Path& sheet, const PictureFrames& frames,
                        const PictureOptions& options) {
  using Json = nlohmann::ordered_json;
  const SheetGrid grid(options.shot.size, frames.count());
  const auto box = [&](glm::ivec2 corner) {
    return Json{
        {"x", corner.x}, {"y", corner.y}, {"w", grid.frame.width}, {"h", grid.frame.height}};
  };
  Json index;
  for (int i = 0; i < frames.count(); ++i) {
    index["frames"].push_back(
        {{"filename", fmt::format("{} {}", sheet.stem().string(), i)},
         {"angle", frames.degrees(i)},
         {"frame", box(grid.corner(i))},
         {"rotated", false},
         {"trimmed", false},
         {"spriteSourceSize", box({0, 0})},
         {"sourceSize", {{"w", grid.frame.width}, {"h", grid.frame.height}}},
         {"duration", std::max(1L, std::lround(options.seconds * 1000 / frames.count()))}});
  }
  index["meta"] = {{"app", "ved"},
                   {"image", sheet.filename().string()},
                   {"size", {{"w", grid.size().width}, {"h", grid.size().height}}},
                   {"columns", grid.columns},
                   {"rows", grid.rows},
                   {"scale", "1"}};
  return index.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string encode_frames(PictureFrames& frames, const PictureOptions& options,
                          PictureFormat format, Progress* progress) {
  const auto draw_frame = [&](int frame) {
    report(progress, 1.0 * frame / frames.count());
    return frames.draw(frame);
  };
  if (format == PictureFormat::gif) {
    return encode_gif(
        {options.shot.size, frames.count(), options.seconds, !options.shot.background}, draw_frame);
  }
  if (frames.count() == 1) return encode_png(draw_frame(0));
  const SheetGrid grid(options.shot.size, frames.count());
  Image sheet = blank_image(grid.size(), frames.background());
  for (int i = 0; i < frames.count(); ++i) paste(draw_frame(i), sheet, grid.corner(i));
  return encode_png(sheet);
}

}  // namespace

std::optional<PictureFormat> picture_format_of(const Path& path) {
  return parse_name<PictureFormat>(picture_extensions, path.extension().string());
}

void validate(const PictureOptions& options, PictureFormat format) {
  constexpr std::size_t max_gif_pixels = 1'000'000'000;
  validate(options.shot);
  const Size size = options.shot.size;
  const int frames = frame_count(options, format);
  if (frames < 1 || frames > max_turntable_frames) {
    fail("a turntable takes 1 to {} frames, not {}", max_turntable_frames, frames);
  }
  if (!std::isfinite(options.seconds) || options.seconds < 0.1 || options.seconds > 600) {
    fail("a turn takes 0.1 to 600 seconds");
  }
  if (format == PictureFormat::svg && frames > 1)
    fail("an SVG holds one view; use .gif or .png for a turntable");
  if (format == PictureFormat::svg && options.target)
    fail("a target's picture is made of pixels; use .png or .gif");
  if (options.renderer == Renderer::plain &&
      (options.shot.mode != DrawMode::solid || options.shot.antialias > 1 || options.target ||
       format == PictureFormat::svg)) {
    fail(
        "the plain renderer draws solid faces to a .png or .gif, without antialiasing or a target");
  }
  if (options.target && whole_zoom(options.target->size, size) == 0) {
    fail("a picture for this target must be at least {}x{}", options.target->size.width,
         options.target->size.height);
  }
  const Size sheet = SheetGrid(size, frames).size();
  if (format == PictureFormat::png && std::max(sheet.width, sheet.height) > max_shot_side) {
    fail("the sprite sheet would be {}x{}, and a side is limited to {}", sheet.width, sheet.height,
         max_shot_side);
  }
  if (format == PictureFormat::gif && size.area() * frames > max_gif_pixels) {
    fail("a GIF is limited to {} pixels in all frames together", with_commas(max_gif_pixels));
  }
}

PictureFrames::PictureFrames(const Scene& scene, const PictureOptions& options,
                             PictureFormat format)
    : options_(options), count_(frame_count(options, format)) {
  validate(options, format);
  ShotOptions framed = options.shot;
  if (options.target) {
    framed.size = options.target->size;
    preview_.update(shot_scene(scene, framed), *options.target);
  } else {
    prepared_.update(shot_scene(scene, framed));
  }
  camera_ = count_ > 1 ? turntable_camera(scene, framed) : shot_camera(scene, framed);
}

Pixel PictureFrames::background() const {
  const Pixel wanted = render_options(options_.shot).background;
  return options_.target ? preview_.on_screen(wanted) : wanted;
}

Image PictureFrames::draw(int frame) {
  const Camera camera = turned(camera_, degrees(frame));
  if (options_.renderer == Renderer::plain)
    return draw_plain(prepared_.scene(), camera, render_options(options_.shot));
  if (!options_.target) return take_shot(prepared_, camera, options_.shot);
  const Image& screen = preview_.draw(camera, render_options(options_.shot));
  Image image = blank_image(options_.shot.size, background());
  const int zoom = whole_zoom(screen.size, image.size);
  const glm::ivec2 spare(image.size.width - screen.size.width * zoom,
                         image.size.height - screen.size.height * zoom);
  paste(screen, image, spare / 2, zoom);
  return image;
}

std::string encode_picture(const Scene& scene, PictureFormat format, const PictureOptions& options,
                           Progress* progress) {
  validate(options, format);
  if (format == PictureFormat::svg) return encode_svg(scene, options.shot, progress);
  PictureFrames frames(scene, options, format);
  return encode_frames(frames, options, format, progress);
}

std::vector<Path> save_picture(const Scene& scene, const Path& path, const PictureOptions& options,
                               Progress* progress) {
  const auto format = picture_format_of(path);
  if (!format) fail("{}: a picture must be {}", path.string(), list_of(picture_extensions));
  validate(options, *format);
  AtomicFile file(path);
  std::vector<Path> written{path};
  std::optional<AtomicFile> index;
  if (format == PictureFormat::svg) {
    file.write(encode_svg(scene, options.shot, progress));
  } else {
    PictureFrames frames(scene, options, *format);
    if (format == PictureFormat::png && options.frames) {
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
