#include "editor/edits/groups.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/parameters.hpp"
#include "editor/edits/selection/part.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/ops/decimate.hpp"
#include "ved/ops/look_change.hpp"

namespace ved::edits {
namespace {

std::vector<ops::Decimated> parts_to_decimate(const Workspace& work) {
  const Scene at_rest = evaluated_scene(work.scene, {});
  std::vector<ops::Decimated> parts;
  for (const ObjectId id : objects_in_scope(work))
    parts.push_back(ops::part_to_decimate(at_rest, id, shown_part_of(work, id).polygons()));
  return parts;
}

int half_of_the_faces(std::span<const ops::Decimated> parts) {
  return std::max(1, static_cast<int>(ops::face_count(parts) + 1) / 2);
}

void decimate_selection(Edit& edit) {
  const Scene before = edit.work.scene;
  std::vector<ops::Decimated> parts = parts_to_decimate(edit.work);
  if (ops::face_count(parts) == 0) fail("there are no faces");
  const std::size_t budget =
      edit.args.has("polygons") ? edit.args.integer("polygons") : half_of_the_faces(parts);
  const std::vector<std::size_t> lost =
      ops::decimate(parts, before, {.polygons = budget, .convex = edit.args.flag("convex")},
                    edit.args.choice<ops::Effort>("effort", ops::effort_names), edit.progress);
  auto result = parts.begin();
  for_each_part(edit, [&](Part& part) {
    part.mesh() = result->mesh;
    return part.or_whole((result++)->faces);
  });
  if (edit.work.scene == before) return;
  std::vector<std::size_t> lost_by_object(before.objects.size());
  for (std::size_t i = 0; i < parts.size(); ++i) lost_by_object[parts[i].object] = lost[i];
  for (std::string& note :
       ops::reduction_notes(before, edit.work.scene, lost_by_object, edit.progress))
    edit.notes.push_back(std::move(note));
}

void set_importance(Mesh& mesh, const Polygons& polygons, const Arguments& args) {
  const auto importance = args.choice<Importance>("level", importance_names);
  const std::span<Style> styles = mesh.styles.edit();
  for (const PolygonId id : polygons) styles[id].importance = importance;
}

void mark_selection(Edit& edit) {
  for_each_part(edit, [&](Part& part) {
    set_importance(part.mesh(), part.faces(), edit.args);
    return part.picks();
  });
}

void mark_polygons(Edit& edit) {
  Mesh& mesh = edit.work.scene.objects[named_object(edit)].mesh;
  set_importance(mesh, polygons_numbered(mesh, edit.args.get<Numbers>("ids")), edit.args);
}

}  // namespace

void add_reduce_commands(CommandTable& table) {
  Parameter budget = optional(ParameterType::integer, "polygons",
                              "The most to leave, if not half of them.", {1, max_polygons});
  budget.suggest = [](const Workspace& work) -> Value {
    return half_of_the_faces(parts_to_decimate(work));
  };
  table.push_back(
      {.id = "decimate",
       .label = "Decimate",
       .help = "Replaces the selected faces, or else all, with fewer that look as much like them "
               "as they can.",
       .parameters = {budget, flag("convex", "no", "Whether to make convex polygons only."),
                      choice("effort", "best", "A draft is quick and rough.", ops::effort_names)},
       .obstacle = needs_object,
       .edit = decimate_selection});
  const Parameter level =
      choice("level", "high", "How much of a budget they deserve.", importance_names);
  table.push_back({.id = "importance",
                   .label = "Mark importance",
                   .help = "Marks the selected faces, or else all, as more or less important, for "
                           "when the model is decimated or fitted.",
                   .menu = "Modify/Tidy",
                   .parameters = {level},
                   .obstacle = needs_object,
                   .edit = mark_selection});
  table.push_back({.id = "importance.paint",
                   .label = "Paint importance",
                   .help = "Marks polygons by number, and leaves the selection alone.",
                   .parameters = {required(ParameterType::ids, "ids", "Their numbers."), level,
                                  object_parameter()},
                   .edit = mark_polygons});
}

}  // namespace ved::edits
