#include "cli/shot_options.hpp"

namespace ved::cli {
namespace {

std::optional<Size> read_picture_size(const Given& given) {
  if (!given.has("--size")) return std::nullopt;
  const std::string text = lower_case(*given.text("--size"));
  std::vector<int> sides;
  for (const std::string_view part : split(text, 'x')) {
    const std::int64_t side = parse_integer(trim(part)).value_or(0);
    sides.push_back(side >= 1 && side <= max_shot_side ? static_cast<int>(side) : 0);
  }
  if (sides.size() != 2 || sides[0] == 0 || sides[1] == 0) {
    given.refuse("--size", fmt::format("WIDTHxHEIGHT, each from 1 to {}", max_shot_side));
  }
  return Size{sides[0], sides[1]};
}

std::optional<Rgb> read_background(const Given& given) {
  const std::string text = lower_case(*given.text("--background"));
  const std::optional<Rgb> color = parse_rgb(text);
  if (!color && text != "none") given.refuse("--background", "a color as RRGGBB, or none");
  return color;
}

}  // namespace

std::vector<Option> with_shot_options(std::vector<Option> own) {
  own.insert(
      own.end(),
      {{"--size", "WxH", "The picture's size in pixels (640x480)"},
       {"--mode", "dots|wire|outline|solid", "What to draw (solid)"},
       {"--view", "front|back|left|right|top|bottom", "The side to look from (front)"},
       {"--rotate", "X,Y,Z", "Turn the model by degrees about x, then y, then z"},
       {"--camera", "fit|ortho|classic",
        "fit and ortho frame the model; classic looks at the origin from 1024 away (fit)"},
       {"--distance", "D", "The camera's distance"},
       {"--focal", "F", "The camera's focal length in pixels"},
       {"--sort", "depth|painter|listed",
        "A depth buffer, polygons from far to near, or in the file's order (depth)"},
       {"--no-shading", "", "Show the plain colors"},
       {"--light", "X,Y,Z", "The direction toward the light, in the viewer's axes"},
       {"--ambient", "A", "The darkest brightness, from 0 to 1"},
       {"--background", "RRGGBB|none", "The background color; none is transparent (000000)"},
       {"--antialias", "N", "Samples per pixel side (1)"},
       {"--threads", "N", "Threads to draw with; the picture is the same for any (all cores)"}});
  return own;
}

ShotOptions read_shot_options(const Given& given, const ShotOptions& defaults) {
  ShotOptions options = defaults;
  const auto set = [](auto& option, const auto& value) {
    if (value) option = *value;
  };
  set(options.size, read_picture_size(given));
  set(options.mode, given.choice<DrawMode>("--mode", draw_mode_names));
  set(options.view, given.choice<Side>("--view", side_names));
  set(options.rotate, given.vector("--rotate"));
  set(options.camera, given.choice<Framing>("--camera", framing_names));
  set(options.distance, given.number("--distance", 1e-9, 1e15));
  set(options.focal, given.number("--focal", 1e-3, 1e9));
  set(options.sort, given.choice<SortMode>("--sort", sort_mode_names));
  set(options.light, given.vector("--light"));
  set(options.ambient, given.number("--ambient", 0, 1));
  set(options.antialias, given.integer("--antialias", 1, max_antialias));
  set(options.threads, given.integer("--threads", 1, 4096));
  if (given.has("--no-shading")) options.shading = false;
  if (given.has("--background")) options.background = read_background(given);
  try {
    validate(options);
  } catch (const Error& error) {
    throw UsageError(error.what());
  }
  return options;
}

}  // namespace ved::cli
