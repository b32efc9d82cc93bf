#include "target/fit/reducing.hpp"

#include "target/fit/unseen.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/measure.hpp"
#include "ved/ops/color_reduction.hpp"
#include "ved/ops/decimate.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/tidy.hpp"
#include "ved/target/export.hpp"

namespace ved::fit {
namespace {

std::vector<ops::Decimated> exported_faces(const Draft& draft) {
  std::vector<ops::Decimated> parts;
  const Scene at_rest = evaluated_scene(draft.scene, {});
  for (const ObjectId id : draft.exported())
    parts.push_back(
        ops::part_to_decimate(at_rest, id, ops::all_polygons(at_rest.objects[id].mesh)));
  return parts;
}

bool is_hidden_everywhere(const Object& evaluated) {
  bool hidden = true;
  for (const OccurrenceId occurrence : occurrences_of(evaluated))
    hidden = hidden && is_hidden(evaluated, occurrence);
  return hidden;
}

/// Counts what the target will count.
ops::PolygonBudget budget_for(const Target& target, std::size_t polygons) {
  // A dot takes about as many bytes as half a polygon.
  constexpr double price_of_a_counted_dot = 0.5;
  const Budgets& limits = target.budgets;
  ops::PolygonBudget budget{polygons, target.convex || target.settings.shapes != Shapes::any};
  budget.dots = limits.dots;
  if (limits.corners) budget.most_corners = *limits.corners;
  if (target.settings.shapes == Shapes::triangles) budget.most_corners = 3;
  if (limits.dots || limits.bytes || limits.tokens || limits.characters)
    budget.dot_price = price_of_a_counted_dot;
  return budget;
}

}  // namespace

Draft welded(Draft draft) {
  constexpr double float_noise = 1e-6;
  const std::size_t before = baked_counts(draft.scene).dots;
  for (const ObjectId id : draft.exported()) {
    Mesh& mesh = draft.scene.objects[id].mesh;
    const double distance = float_noise * glm::length(bounds(mesh).size());
    ops::weld(mesh, ops::all_dots(mesh), distance, draft.progress);
    // An object of dots alone is meant so: a star field, or places to attach things.
    if (mesh.polygon_count() == 0) continue;
    const ops::Marks used = ops::used_dots(mesh);
    const auto loose = ids_where<DotId>(mesh.dot_count(), [&](DotId dot) { return !used[dot]; });
    if (!loose.empty()) ops::erase_dots(mesh, loose, draft.progress);
  }
  if (const std::size_t after = baked_counts(draft.scene).dots; after < before)
    draft.done.push_back(
        fmt::format("welded {} into {}", counted(before, "dot"), with_commas(after)));
  return draft;
}

Draft without_unseen_faces(Draft draft) {
  const std::size_t before = baked_counts(draft.scene).polygons;
  const std::vector<ops::Polygons> unseen =
      unseen_faces(exported_part(draft.scene, draft.target.settings), draft.progress);
  const Scene evaluated = evaluated_scene(draft.scene, {});
  for (const ObjectId id : draft.scene.object_ids()) {
    // What is buried in a source may be in plain sight in an instance.
    if (!unseen[id].empty() && evaluated.objects[id].copies.empty())
      ops::erase_polygons(draft.scene.objects[id].mesh, unseen[id], ops::Orphans::erase,
                          draft.progress);
  }
  if (const std::size_t dropped = before - baked_counts(draft.scene).polygons; dropped > 0)
    draft.done.push_back(fmt::format("dropped {} that cannot be seen", counted(dropped, "face")));
  return draft;
}

Draft with_faces_merged(Draft draft) {
  const std::size_t before = baked_counts(draft.scene).polygons;
  for (const ObjectId id : draft.exported()) {
    stop_if_canceled(draft.progress);
    Mesh& mesh = draft.scene.objects[id].mesh;
    const std::size_t own = mesh.polygon_count();
    const ops::Polygons merged = ops::merge_coplanar(mesh, ops::all_polygons(mesh), draft.progress);
    if (mesh.polygon_count() < own)
      ops::choose_first_corners(mesh, ops::faces_among(mesh, merged), draft.progress);
  }
  if (const std::size_t after = baked_counts(draft.scene).polygons; after < before) {
    draft.done.push_back(
        fmt::format("merged {} into {}", counted(before, "polygon"), with_commas(after)));
  }
  return draft;
}

Draft with_colors(Draft draft, std::size_t count) {
  Scene& scene = draft.scene;
  const Palette old = scene.palette;
  const std::vector<ColorIndex> stand_ins = ops::reduced_colors(scene, count, draft.progress);
  std::map<ColorIndex, ColorIndex> places;
  for (const ColorIndex index : stand_ins) places[index];
  if (places.size() == old.size()) return draft;
  std::vector<Ramp> ramps;
  for (auto& [index, place] : places) {
    place = static_cast<ColorIndex>(ramps.size());
    ramps.push_back(old[index]);
  }
  scene.palette.ramps = std::move(ramps);
  for (Object& object : scene.objects) {
    for (Style& style : object.mesh.styles.edit())
      style.color = places[stand_ins[old.wrap(style.color)]];
  }
  draft.done.push_back(fmt::format("reduced {} to {}", counted(old.size(), "color"),
                                   with_commas(scene.palette.size())));
  return with_faces_merged(std::move(draft));
}

std::size_t face_count(const Draft& draft) { return ops::face_count(exported_faces(draft)); }

Draft decimated(Draft draft, std::size_t faces, ops::Effort effort, Progress* progress) {
  // Hidden objects are exported too, but the budget is for what the user sees.
  constexpr std::size_t share_of_the_hidden = 25;
  constexpr std::size_t faces_of_a_box = 6;
  std::vector<ops::Decimated> shown;
  std::vector<ops::Decimated> hidden;
  const Scene at_rest = evaluated_scene(draft.scene, {});
  for (ops::Decimated& part : exported_faces(draft))
    (is_hidden_everywhere(at_rest.objects[part.object]) ? hidden : shown)
        .push_back(std::move(part));
  if (ops::face_count(shown) == 0) std::swap(shown, hidden);

  draft.lost_pieces.resize(draft.scene.objects.size());
  const auto reduce = [&](std::vector<ops::Decimated>& parts, std::size_t polygons, Progress* own) {
    const std::vector<std::size_t> lost =
        ops::decimate(parts, draft.scene, budget_for(draft.target, polygons), effort, own);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      draft.scene.objects[parts[i].object].mesh = parts[i].mesh;
      draft.lost_pieces[parts[i].object] += lost[i];
    }
  };
  const std::size_t spare = faces - std::min(faces, ops::face_count(shown));
  reduce(hidden, std::max({spare, faces / share_of_the_hidden, faces_of_a_box}), Phase(progress));
  reduce(shown, faces - std::min(faces - 1, ops::face_count(hidden)), progress);
  return draft;
}

}  // namespace ved::fit
