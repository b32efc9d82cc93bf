#include "cli/shot_options.hpp"

#include "ved/model/limits.hpp"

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

std::optional<Vec2> read_orbit(const Given& given) {
  if (!given.has("--orbit")) return std::nullopt;
  const std::optional<Vec3> angles = parse_vector(*given.text("--orbit") + ",0");
  if (!angles || !within_limits(*angles))
    given.refuse("--orbit", "two angles in degrees, as YAW,PITCH");
  return Vec2(angles.value());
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
       Option("--mode", "", "What to draw (solid)").one_of(draw_mode_names),
       Option("--view", "", "The side to look from (front)").one_of(side_names),
       {"--orbit", "YAW,PITCH",
        "Look from these angles, as the window shows them, with a level horizon"},
       Option("--rotate", "X,Y,Z", "Turn the model by degrees about x, then y, then z")
           .taking(ParameterType::vector),
       Option("--camera", "",
              "fit and ortho frame the model; classic looks at the origin from 1024 away (fit)")
           .one_of(framing_names),
       Option("--look-at", "X,Y,Z",
              "Fit nothing: look at this point from --distance, as a view of the window does")
           .taking(ParameterType::vector),
       Option("--distance", "D", "The camera's distance").taking(ParameterType::number, 1e-9, 1e15),
       Option("--focal", "F", "The camera's focal length in pixels")
           .taking(ParameterType::number, 1e-3, 1e9),
       Option("--sort", "",
              "A depth buffer, polygons from far to near, or in the file's order (depth)")
           .one_of(sort_mode_names),
       {"--no-shading", "", "Show the plain colors"},
       Option("--light", "X,Y,Z", "The direction toward the light, in the viewer's axes")
           .taking(ParameterType::vector),
       Option("--ambient", "A", "The darkest brightness, from 0 to 1")
           .taking(ParameterType::number, 0, 1),
       {"--background", "RRGGBB|none",
        "The background color; none is transparent (the document's, or 000000)"},
       Option("--antialias", "N", "Samples per pixel side (1)")
           .taking(ParameterType::integer, 1, max_antialias),
       Option("--threads", "N", "Threads to draw with; the picture is the same for any (all cores)")
           .taking(ParameterType::integer, 1, 4096)});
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
  set(options.orbit, read_orbit(given));
  set(options.rotate, given.get<Vec3>("--rotate"));
  set(options.camera, given.choice<Framing>("--camera", framing_names));
  set(options.look_at, given.get<Vec3>("--look-at"));
  set(options.distance, given.get<double>("--distance"));
  set(options.focal, given.get<double>("--focal"));
  set(options.sort, given.choice<SortMode>("--sort", sort_mode_names));
  set(options.light, given.get<Vec3>("--light"));
  set(options.ambient, given.get<double>("--ambient"));
  set(options.antialias, given.get<int>("--antialias"));
  set(options.threads, given.get<int>("--threads"));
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
