#include "cli/finish_options.hpp"

#include <fmt/ranges.h>

#include "ved/base/text.hpp"
#include "ved/io/palette_file.hpp"

namespace ved::cli {
namespace {

ColorLimit read_color_limit(const Given& given) {
  ColorLimit limit{.shades = given.get<int>("--shades"), .dither = given.has("--dither")};
  if (const auto name = given.text("--palette")) {
    const Palette palette =
        palette_files(given).empty() ? built_in_palette(*name) : load_palette(*name);
    for (const Ramp& ramp : palette.ramps) limit.palette.push_back(ramp.color);
  }
  if (limit.dither && !limit.any()) throw UsageError("--dither needs --shades or --palette");
  return limit;
}

}  // namespace

std::vector<Option> with_finish_options(std::vector<Option> own) {
  own.insert(
      own.end(),
      {Option("--look", "", "studio has colored light, soft shadows and ambient occlusion (flat)")
           .one_of(look_names),
       Option("--mood", "", "The studio look in this mood, instead of the document's")
           .one_of(mood_names),
       {"--shadows", "",
        "Cast shadows on the model and the ground, by default on a pale background"},
       {"--outline", "RRGGBB",
        "Draw a line of this color around the model, by default on a pale background"},
       Option("--outline-width", "PIXELS", "How wide that line is (1)")
           .taking(ParameterType::integer, 1, max_outline_width),
       Option("--outline-along", "",
              "Also draw it between objects, or between them and along creases (silhouette)")
           .one_of(outlined_names),
       Option("--shades", "N", "Pixel art, with at most N shades of each color")
           .taking(ParameterType::integer, 1, max_sprite_shades),
       {"--palette", "NAME|FILE",
        fmt::format("Pixel art in these colors only: {}, or a palette file",
                    fmt::join(built_in_palette_names(), ", "))},
       {"--dither", "", "Mix two of those shades or colors in a pattern"},
       {"--normal-map", "", "Also write the normals, to NAME-normals.png"}});
  return own;
}

Finish read_finish(const Given& given) {
  Finish finish{.shadows = given.has("--shadows"),
                .mood = given.choice<Mood>("--mood", mood_names),
                .gradient = !given.has("--background"),
                .colors = read_color_limit(given),
                .normals = given.has("--normal-map")};
  finish.look = given.choice<LookKind>("--look", look_names)
                    .value_or(finish.mood ? LookKind::studio : LookKind::flat);
  if (finish.mood && !finish.is_studio()) throw UsageError("--mood is for the studio look");
  if (finish.is_studio() && given.has("--ambient"))
    throw UsageError("--ambient is for the flat look; the studio look has the light of its sky");
  if (const auto color = given.text("--outline")) {
    finish.outline = parse_rgb(*color);
    if (!finish.outline) given.refuse("--outline", "a color as RRGGBB");
  }
  for (const std::string_view option : {"--outline-width", "--outline-along"}) {
    if (!finish.outline && given.has(option))
      throw UsageError(fmt::format("{} needs --outline", option));
  }
  finish.outline_width = given.get<int>("--outline-width").value_or(finish.outline_width);
  finish.outlined =
      given.choice<Outlined>("--outline-along", outlined_names).value_or(finish.outlined);
  return finish;
}

std::vector<Path> palette_files(const Given& given) {
  const auto name = given.text("--palette");
  if (!name || !Path(*name).has_extension()) return {};
  return {*name};
}

}  // namespace ved::cli
