#include "target/starter/starter_program.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "target/export/names.hpp"
#include "target/starter/starter_cart.hpp"
#include "target/starter/starter_colors.hpp"
#include "target/starter/starter_roles.hpp"
#include "target/starter/starter_source.hpp"

namespace ved {
namespace {

/// Fits one screen palette to the ramps that any model uses, and numbers the polygons' colors anew.
void share_starter_colors(StarterProgram& program) {
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> numbers;  // By color, and by model.
  for (std::size_t i = 0; i < program.models.size(); ++i) {
    for (const StarterPolygon& polygon : program.models[i].polygons) numbers[{polygon.color, i}];
  }
  Palette shared;
  std::vector<Ramp>& ramps = shared.ramps.edit();
  for (auto& [use, number] : numbers) {
    const Ramp& ramp = program.layout.sources[use.second].scene.palette.ramps[use.first];
    number = std::ranges::find(ramps, ramp) - ramps.begin();
    if (number == ramps.size()) ramps.push_back(ramp);
  }
  for (std::size_t i = 0; i < program.models.size(); ++i) {
    for (StarterPolygon& polygon : program.models[i].polygons)
      polygon.color = numbers[{polygon.color, i}];
  }
  const ScreenColors& screen = program.target.settings.screen;
  const std::vector<bool> all(ramps.size(), true);
  program.palette = screen.fixed.empty()
                        ? palette_with_background(shared, all, screen, program.background)
                        : fit_palette(shared, all, screen);
}

void build_starter_models(StarterProgram& program, Trees trees, Progress* progress) {
  const std::vector<ModelSource>& sources = program.layout.sources;
  program.models.clear();
  for (std::size_t i = 0; i < sources.size(); ++i) {
    Phase phase(progress, 1.0 * i / sources.size(), (i + 1.0) / sources.size());
    try {
      program.models.push_back(starter_model(sources[i], trees, phase));
    } catch (const TooLargeForStarter&) {
      if (trees == Trees::avoided) throw;
      program.models.push_back(starter_model(sources[i], Trees::avoided, phase));
      program.notes.push_back(fmt::format(
          "there is no room for a BSP tree of {}, so its polygons are sorted, and may glitch",
          sources[i].name));
    }
  }
  assign_roles(program.models, program.layout, progress);
  share_starter_colors(program);
}

/// Returns whether any keys are sparse enough.
bool loosen_to_fit(StarterProgram& program, std::size_t room, const Progress* progress) {
  constexpr int unseen_looseness = 4;
  constexpr int most_looseness = 64;
  const int most = program.clip_names.empty() ? 1 : most_looseness;
  for (int looseness = 1; looseness <= most; looseness *= 2) {
    stop_if_canceled(progress);
    program.looseness = looseness;
    if (starter_data(program).size > room) continue;
    if (looseness > unseen_looseness)
      program.notes.emplace_back("there is room for only a few keys, so the motion is less exact");
    return true;
  }
  return false;
}

}  // namespace

StarterProgram starter_program(std::span<const StarterInput> inputs, const Target& target,
                               std::span<const std::string> clips, Progress* progress) {
  const StarterMachine& machine = starter_machine_for(target);
  const Scene& first = inputs[0].scene;
  StarterProgram program{.title = to_harmless_text(inputs[0].file.stem().string()),
                         .layout = starter_layout(inputs, target, machine, clips, progress),
                         .clip_names = {clips.begin(), clips.end()},
                         .background = background_for_starter(first),
                         .light = first.light,
                         .target = target};
  program.notes = program.layout.notes;
  build_starter_models(program, Trees::allowed, progress);
  if (loosen_to_fit(program, machine.room, progress)) return program;
  program.notes = program.layout.notes;
  program.notes.emplace_back(
      "there is no room for BSP trees, so polygons are sorted, and may glitch");
  build_starter_models(program, Trees::avoided, Phase(progress));
  if (loosen_to_fit(program, machine.room, progress)) return program;
  Counts all;
  for (const StarterModel& model : program.models) {
    all.dots += model.dots.size();
    all.polygons += model.polygons.size();
  }
  refuse_large_model(all.dots, all.polygons);
}

StarterData starter_data(const StarterProgram& program) {
  return starter_machine_for(program.target).is_cart() ? cart_data(program) : c_data(program);
}

std::pair<std::int64_t, std::int64_t> brightness_range(const Light& light) {
  constexpr double one = 16384;
  // The usual 0.3 is halfway between two of 16 shades, where the preview takes the lighter.
  const std::int64_t brightest = std::llround(light.maximum * one);
  return {std::min<std::int64_t>(std::llround(std::ceil(light.ambient * light.maximum * one)),
                                 brightest),
          brightest};
}

std::string starter_numbers(std::initializer_list<double> values, double one) {
  std::string text;
  for (const double value : values) {
    if (!(std::abs(value * one) < 32767))
      fail("a clip moves or scales the model too far for a starter's 16-bit numbers");
    text += fmt::format("{}{}", text.empty() ? "" : ",", std::lround(value * one));
  }
  return text;
}

std::string starter_numbers(const Vec3& vector, double one) {
  return starter_numbers({vector.x, vector.y, vector.z}, one);
}

}  // namespace ved
