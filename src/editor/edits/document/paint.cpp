#include "editor/edits/document/paint.hpp"

#include "editor/edits/selection/part.hpp"
#include "ved/ops/painted_faces.hpp"
#include "ved/ops/select.hpp"

namespace ved::edits {

void change_pieces(Workspace& work, ObjectId id,
                   const std::function<ops::Renumbering(Mesh&)>& change) {
  const bool has_picks =
      work.selection.parts.contains(id) && work.selection.mode != SelectMode::objects;
  Picks picks = has_picks ? part_of(work, id).picks() : WholeObject();
  Mesh& mesh = work.scene.objects[id].mesh;
  const ops::Renumbering numbers = change(mesh);
  if (!has_picks) return;
  picks = renumbered(picks, numbers);
  if (auto* polygons = std::get_if<Polygons>(&picks))
    *polygons = ops::with_all_pieces(mesh, *polygons);
  if (auto* edges = std::get_if<Edges>(&picks)) *edges = ops::existing_edges(mesh, *edges);
  select(work.selection, id, std::move(picks));
  deselect_hidden(work);
}

void edit_with_paint(const Command& command, Edit& edit) {
  Workspace& work = edit.work;
  if (command.traits.paints || !work.census.may_have_paint(work.scene.objects))
    return command.edit(edit);
  const Objects before = work.scene.objects;
  command.edit(edit);
  for (const auto [id, source] : changed_objects(before, work.scene.objects)) {
    if (source.valid()) ops::keep_paint(work.scene.objects[id].mesh, before[source].mesh);
  }
}

}  // namespace ved::edits
