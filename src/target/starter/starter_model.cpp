#include "target/starter/starter_model.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "target/export/filling.hpp"
#include "target/export/tables.hpp"
#include "target/starter/starter_parts.hpp"
#include "ved/base/text.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/posing.hpp"

namespace ved {
namespace {

/// Finer than any of the screens, yet three digits at most, and safe to multiply in 16 bits.
constexpr int starter_radius = 960;
constexpr double starter_one = 16384;
constexpr double starter_poses_per_second = 30;
constexpr double most_starter_poses = 240;

/// The Game Boy Advance keeps something of each in its 32K of fast memory.
constexpr std::size_t most_starter_elements = 2000;

/// Moves the middle of the scene at rest to the origin, with all that its clips turn about.
Scene centered_at_rest(Scene scene) {
  const Vec3 center = bounds(merged_mesh(scene)).center();
  for (Object& object : scene.objects) {
    for (Vec3& dot : object.mesh.dots.edit()) dot -= center;
    if (object.mirror) object.mirror->at -= center[index_of(object.mirror->axis)];
    object.rig.pivot = object.rig.pivot.value_or(Vec3(0)) - center;
  }
  return scene;
}

double scale_for_starter(const Scene& scene, const ExportSettings& settings) {
  double reach = 0;
  for (const Moment& moment : exported_moments(scene, settings)) {
    const Mesh posed = merged_mesh(posed_scene(scene, moment));
    for (const Vec3& dot : posed.dots) reach = std::max(reach, glm::length(dot));
  }
  return reach > 0 ? starter_radius / reach : 1;
}

/// What an export comes to, after it has split polygons.
struct StarterSurvey {
  std::size_t dots = 0;
  std::size_t polygons = 0;
  std::size_t shared_bytes = 0;  ///< Of the tables that all frames share, and of working memory.
  bool needs_sorting = false;

  std::size_t frames_within(std::size_t room) const {
    if (std::max(dots, polygons) > most_starter_elements || shared_bytes > room) return 0;
    return (room - shared_bytes) / (6 * (dots + polygons));
  }
};

std::size_t starter_ramp_bytes(std::size_t colors, const ExportSettings& settings) {
  return colors * settings.screen.shades * (settings.screen.dither ? 4 : 1);
}

StarterSurvey survey_export(const Scene& scene, const ExportSettings& settings,
                            Progress* progress) {
  const Template questions{
      "starter", ".txt",
      "{{dots.size}} {{polygons.size}} {{ramps.size}} {{#needs_sorting}}1{{/needs_sorting}} "
      "{{#has_bsp_nodes}}{{bsp_nodes.size}}{{/has_bsp_nodes}} "
      "{{#polygons}}{{#corners}}.{{/corners}}{{/polygons}}"};
  const std::string answers = export_scene(scene, settings, {}, questions, progress).bytes;
  const auto words = split(answers, ' ');
  const auto count = [&](int i) -> std::size_t { return parse_integer(words.at(i)).value_or(0); };
  const std::size_t ramp_bytes = starter_ramp_bytes(count(2), settings);
  return {.dots = count(0),
          .polygons = count(1),
          .shared_bytes =
              6 * count(0) + 8 * count(1) + ramp_bytes + 16 * count(4) + 2 * words.at(5).size(),
          .needs_sorting = count(3) > 0};
}

std::string few_poses_note(int poses) {
  return fmt::format("there is room for only {} poses of the clip", poses);
}

/// Trees take room, for which `settings` may give up half of its poses.
std::optional<StarterParts> starter_parts_within(std::size_t room, const Scene& scene,
                                                 ExportSettings& settings, Notes& notes,
                                                 Progress* progress) {
  ExportSettings tried = settings;
  const int fewest = std::max(2, (*settings.frames + 1) / 2);
  while (std::optional<StarterParts> parts = starter_parts(scene, tried, progress)) {
    const Mesh& mesh = parts->model.mesh;
    const std::size_t shared =
        parts->shared_bytes + starter_ramp_bytes(scene.palette.size(), tried);
    const std::size_t frames = (room - std::min(room, shared)) / parts->frame_bytes;
    if (std::max(mesh.dot_count(), mesh.polygon_count()) > most_starter_elements ||
        std::cmp_less(frames, fewest)) {
      notes.emplace_back("there is no room for BSP trees, so polygons are sorted, and may glitch");
      break;
    }
    if (std::cmp_greater_equal(frames, *tried.frames)) {
      if (tried.frames != settings.frames) notes = {few_poses_note(*tried.frames)};
      settings = tried;
      return parts;
    }
    tried.frames = static_cast<int>(frames);
    tried.scale = scale_for_starter(scene, tried);
  }
  return std::nullopt;
}

void answer_in_layout(std::string& layout, std::string_view name, const std::string& value) {
  const std::string question = fmt::format("@{}@", name);
  if (const std::size_t at = layout.find(question); at != std::string::npos)
    layout.replace(at, question.size(), value);
}

void answer_light(std::string& layout, const Light& light) {
  const auto fixed = [](double value) { return std::to_string(std::lround(value * starter_one)); };
  const Vec3 way = unit_or_zero(light.direction);
  answer_in_layout(layout, "light",
                   fmt::format("{}, {}, {}", fixed(way.x), fixed(way.y), fixed(way.z)));
  // The usual 0.3 is halfway between two of 16 shades, where the preview takes the lighter.
  const double darkest = std::ceil(light.ambient * light.maximum * starter_one) / starter_one;
  answer_in_layout(layout, "darkest", fixed(darkest));
  answer_in_layout(layout, "brightest", fixed(light.maximum));
}

[[noreturn]] void refuse_large_model(std::size_t dots, std::size_t polygons) {
  fail("{} and {} are more than this starter has room for; reduce them with 'fit-target'",
       counted(dots, "dot"), counted(polygons, "polygon"));
}

}  // namespace

Exported starter_model(const Scene& scene, const ExportSettings& settings, const Path& file,
                       Template layout, std::size_t room, Progress* progress) {
  const Scene part = exported_part(scene, settings);
  const Counts counts = baked_counts(part);
  if (counts.polygons == 0) fail("there are no polygons to show");
  if (std::max(counts.dots, counts.polygons) > most_starter_elements)
    refuse_large_model(counts.dots, counts.polygons);

  const Scene centered = centered_at_rest(part);
  const bool moves = !settings.clip.empty();
  const double seconds = moves ? scene.clips[find_clip(scene, settings.clip)].seconds : 1;
  ExportSettings chosen = settings;
  if (moves) {
    chosen.frames = static_cast<int>(
        std::clamp(std::round(seconds * starter_poses_per_second), 2.0, most_starter_poses));
  }
  chosen.scale = scale_for_starter(centered, chosen);

  Notes notes;
  StarterSurvey survey = survey_export(centered, chosen, progress);
  // Other poses may split other polygons, so fewer frames need another look.
  while (moves && survey.frames_within(room) >= 2 &&
         std::cmp_less(survey.frames_within(room), chosen.frames.value_or(1))) {
    chosen.frames = static_cast<int>(survey.frames_within(room));
    chosen.scale = scale_for_starter(centered, chosen);
    survey = survey_export(centered, chosen, progress);
    notes = {few_poses_note(*chosen.frames)};
  }
  if (survey.frames_within(room) < (moves ? 2 : 1))
    refuse_large_model(survey.dots, survey.polygons);

  if (survey.needs_sorting && !moves) {
    ExportSettings with_tree = chosen;
    with_tree.add(TableKind::bsp);
    if (survey_export(centered, with_tree, progress).frames_within(room) > 0) {
      chosen = with_tree;
    } else {
      notes.emplace_back("there is no room for a BSP tree, so polygons are sorted, and may glitch");
    }
  }
  constexpr std::string_view parts_question = "@parts@\n";
  const bool takes_parts = layout.text.find(parts_question) != std::string::npos;
  std::optional<StarterParts> parts;
  if (survey.needs_sorting && moves && takes_parts)
    parts = starter_parts_within(room, centered, chosen, notes, progress);
  const bool by_tree = chosen.has(TableKind::bsp);
  const std::size_t order = parts ? 3 : by_tree ? 1 : survey.needs_sorting ? 2 : 0;
  answer_in_layout(layout.text, "order", std::array{"listed", "tree", "sorted", "parts"}[order]);
  answer_in_layout(layout.text, "ORDER", std::array{"LISTED", "TREE", "SORTED", "PARTS"}[order]);
  answer_in_layout(layout.text, "radius", std::to_string(starter_radius));
  const std::int64_t milliseconds = std::llround(std::clamp(seconds, 0.01, 30'000.0) * 1000);
  answer_in_layout(layout.text, "milliseconds", std::to_string(milliseconds));
  answer_in_layout(layout.text, "seconds", to_text(milliseconds / 1000.0));
  answer_light(layout.text, scene.light);

  // The export's own notes advise settings that a starter does not take.
  Exported exported{.extension = layout.extension};
  if (parts) {
    const ExportSettings decided = decided_for(layout, chosen);
    WordTables tables(parts->model, centered.palette, decided);
    exported.bytes = filled_template(layout, tables, centered, file, progress);
  } else {
    exported = export_scene(centered, chosen, file, layout, progress);
  }
  // These tables can be longer than a template may be, so they go in last.
  if (takes_parts) {
    exported.bytes.replace(exported.bytes.rfind(parts_question), parts_question.size(),
                           parts ? parts->tables : "");
  }
  if (const std::string hidden = hidden_parts(part); !hidden.empty())
    notes.push_back("the starter includes " + hidden);
  exported.notes = std::move(notes);
  return exported;
}

}  // namespace ved
