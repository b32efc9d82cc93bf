#include "io/color/colors.hpp"

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "ved/base/text.hpp"

namespace ved::io {
namespace {

/// Equal for ramps whose channels fall in the same steps of `step`. Only step 1 tells shadows
/// apart.
std::uint64_t color_cell(const Ramp& ramp, int step) {
  if (step == 1)
    return std::uint64_t{ramp.glows} << 48 | std::uint64_t{ramp.shadow.hex()} << 24 |
           ramp.color.hex();
  return (ramp.color.r / step) << 16 | (ramp.color.g / step) << 8 | ramp.color.b / step;
}

/// With one place for each cell. Empty if `ramps` would pass the limit.
std::optional<std::vector<ColorIndex>> place_in_cells(std::vector<Ramp>& ramps,
                                                      std::span<const Ramp> wanted, int step) {
  std::unordered_map<std::uint64_t, ColorIndex> place_of;
  for (std::size_t i = 0; i < ramps.size(); ++i) {
    place_of.try_emplace(color_cell(ramps[i], step), i);
  }
  std::vector<ColorIndex> places;
  for (const Ramp& ramp : wanted) {
    const auto [entry, is_new] = place_of.try_emplace(color_cell(ramp, step), ramps.size());
    if (is_new && ramps.size() == max_colors) return std::nullopt;
    if (is_new) ramps.push_back(ramp);
    places.push_back(entry->second);
  }
  return places;
}

}  // namespace

bool has_linear_materials(std::string_view program) {
  return lower_case(program.substr(0, program.find(' '))) == "blender";
}

std::vector<ColorIndex> colors_in_use(const Scene& scene) {
  std::vector<char> used(scene.palette.size());
  for (const Object& object : scene.objects) {
    for (const Style& style : object.mesh.styles) used[scene.palette.wrap(style.color)] = 1;
  }
  std::vector<ColorIndex> colors;
  for (std::size_t i = 0; i < used.size(); ++i) {
    if (used[i] != 0) colors.push_back(static_cast<ColorIndex>(i));
  }
  return colors;
}

bool is_all_plain(const Scene& scene) {
  return std::ranges::all_of(colors_in_use(scene), [&](ColorIndex index) {
    return scene.palette[index].color == plain_color;
  });
}

std::vector<ColorIndex> add_to_palette(Palette& palette, std::span<const Ramp> wanted,
                                       Notes& notes) {
  // Unlike `reduce_colors`, a grid leaves the palette's own entries in place, bounds the error,
  // and needs no search among tens of thousands of colors for each polygon.
  // This ends by step 256 at the latest, where the palette's first color stands for all.
  for (int step = 1;; ++step) {
    std::vector<Ramp> ramps = palette.ramps.to_vector();
    auto places = place_in_cells(ramps, wanted, step);
    if (!places) continue;
    if (step > 1) {
      notes.push_back(
          fmt::format("a palette holds at most {} colors, so similar ones were merged; a channel "
                      "changed by up to {} of 255",
                      with_commas(max_colors), step - 1));
    }
    palette.ramps = std::move(ramps);
    return std::move(*places);
  }
}

void paint(std::span<Style> styles, std::span<const Rgb> colors, Palette& palette, Notes& notes) {
  // Neighbors mostly share their color, so it is looked up once for each run.
  const auto starts_run = [&](std::size_t i) { return i == 0 || colors[i] != colors[i - 1]; };
  std::vector<Ramp> runs;
  for (std::size_t i = 0; i < colors.size(); ++i) {
    if (starts_run(i)) runs.push_back({colors[i], {}});
  }
  const std::vector<ColorIndex> places = add_to_palette(palette, runs, notes);
  std::size_t begun = 0;
  for (std::size_t i = 0; i < colors.size(); ++i) {
    if (starts_run(i)) ++begun;
    styles[i].color = places[begun - 1];
  }
}

}  // namespace ved::io
