#include "target/export/export_notes.hpp"

#include <algorithm>

#include "target/draw_order/find_order.hpp"
#include "ved/base/text.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/posing.hpp"
#include "ved/model/staging.hpp"

namespace ved {
namespace {

/// How many of the document's polygons have lost all their area, or their side, in some frame.
std::size_t count_ruined(const StoredModel& model, std::size_t source_count, bool in_frames) {
  std::vector<bool> ruined(source_count);
  const std::vector<StoredFrame> at_rest{{model.mesh.dots, model.exact_dots}};
  for (const StoredFrame& frame : in_frames ? model.frames : at_rest) {
    std::vector<Vec3> before(source_count, Vec3(0));
    std::vector<Vec3> after = before;
    for (const PolygonId id : model.mesh.polygon_ids()) {
      before[model.sources[id]] += area_vector({frame.exact_dots.span(), model.mesh.polygon(id)});
      after[model.sources[id]] += area_vector({frame.dots.span(), model.mesh.polygon(id)});
    }
    for (std::size_t i = 0; i < source_count; ++i) {
      if (before[i] != Vec3(0) && glm::dot(before[i], after[i]) <= 0) ruined[i] = true;
    }
  }
  return std::count(ruined.begin(), ruined.end(), true);
}

void note_draw_order(const StoredModel& model, const ExportSettings& settings, Notes& notes) {
  if (settings.has(TableKind::bsp)) return;
  const auto needs_tree = [](const StoredPart& part) { return part.verdict == Verdict::needs_bsp; };
  const auto tangled = std::ranges::find_if(model.parts, needs_tree);
  if (tangled != model.parts.end() || model.verdict == Verdict::needs_bsp) {
    notes.push_back(
        fmt::format("no fixed order draws {} right, and sorting by depth will glitch where faces "
                    "are close; add bsp to --tables for a BSP tree{}",
                    tangled != model.parts.end() ? "'" + tangled->name + "'" : "the model",
                    settings.moves_dots() ? ", with --animate parts" : ""));
  } else if (!std::ranges::is_sorted(model.sources)) {
    notes.emplace_back(
        "the polygons were put in a fixed order that draws correctly from every side");
  } else if (model.parts.empty() && !can_judge_order(model)) {
    notes.emplace_back("the draw order was not checked, because the model is too large");
  }
}

void note_motions(const Scene& part, const ExportSettings& settings, Notes& notes) {
  if (settings.clip.empty()) return;
  bool has_shapes = false;
  bool is_mirrored = false;
  for (const Moment& moment : exported_moments(part, settings)) {
    is_mirrored = is_mirrored || std::ranges::any_of(placements_at(part, moment), mirrors);
    for (const ObjectId id : part.object_ids())
      has_shapes = has_shapes || !pose_of(part, id, moment).shape.empty();
  }
  const ClipId clip = find_clip(part, settings.clip);
  const auto comes_and_goes = [&](const Object& object) {
    return !object.rig.motion_in(clip).visible.empty();
  };
  if (is_filmed(part, clip) || !part.clips[clip].keys.empty() ||
      std::ranges::any_of(part.objects, comes_and_goes)) {
    notes.emplace_back(
        "the tables hold the clip's poses, but not its cameras or its keys for visibility, colors "
        "and light");
  }
  if (is_mirrored && !settings.has(TableKind::placements))
    notes.emplace_back(
        "an object is mirrored in one of the frames, so its faces point inward there");
  if (has_shapes && settings.moves_parts())
    notes.emplace_back(
        "matrices cannot hold the clip's shape keys; use --animate dots to keep them");
}

}  // namespace

Notes export_notes(const Scene& part, WordTables& tables) {
  const StoredModel& model = tables.model();
  const ExportSettings& settings = tables.settings();
  const std::size_t source_count = merged_mesh(part).polygon_count();
  Notes notes;
  if (const auto note = scale_note(model, settings)) notes.push_back(*note);
  if (model.mesh.polygon_count() > source_count) {
    notes.push_back(fmt::format("split {} into {}", counted(source_count, "polygon"),
                                with_commas(model.mesh.polygon_count())));
  }
  if (const std::size_t ruined = count_ruined(model, source_count, settings.moves_dots())) {
    notes.push_back(fmt::format("rounding flattened or flipped {}; raise the scale",
                                counted(ruined, "polygon")));
  }
  if (settings.has(TableKind::edges)) {
    const EdgeTable& edges = tables.edges();
    std::size_t crowded = 0;
    for (const EdgeId id : edges.ids()) crowded += static_cast<int>(edges.uses(id).size() > 2);
    if (crowded > 0) {
      notes.push_back(
          fmt::format("more than two faces meet at {}, and only the first two are listed",
                      counted(crowded, "edge")));
    }
  }
  if (const std::string hidden = hidden_parts(part); !hidden.empty())
    notes.push_back("the export includes " + hidden);
  note_motions(part, settings, notes);
  note_draw_order(model, settings, notes);
  return notes;
}

}  // namespace ved
