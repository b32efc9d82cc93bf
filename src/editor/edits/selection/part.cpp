#include "editor/edits/selection/part.hpp"

#include <algorithm>

#include "ved/model/evaluation.hpp"
#include "ved/model/measure.hpp"
#include "ved/ops/select.hpp"

namespace ved::edits {
namespace {

bool has_hidden_polygons(const Mesh& mesh) {
  return std::any_of(mesh.styles.begin(), mesh.styles.end(), std::mem_fn(&Style::hidden));
}

Polygons shown_polygons(const Mesh& mesh) {
  return ids_where<PolygonId>(mesh.polygon_count(),
                              [&](PolygonId id) { return !mesh.styles[id].hidden(); });
}

bool is_shown(const Object& object) {
  const Mesh& mesh = object.mesh;
  return !object.hidden &&
         (!has_hidden_polygons(mesh) || !ops::faces_among(mesh, shown_polygons(mesh)).empty());
}

/// The picks without what the mesh shows only in hidden polygons.
Picks shown_picks(const Part& part) {
  const Mesh& mesh = part.mesh();
  const auto hidden = [&](PolygonId id) { return mesh.styles[id].hidden(); };
  if (part.mode() == SelectMode::polygons) {
    Polygons polygons = part.polygons();
    std::erase_if(polygons, hidden);
    return polygons;
  }
  const Part visible(part.object(), shown_polygons(mesh));
  if (part.mode() == SelectMode::dots) {
    ops::Marks concealed = ops::used_dots(mesh);
    for (const DotId dot : visible.dots()) concealed[dot] = 0;
    Dots dots = part.dots();
    std::erase_if(dots, [&](DotId dot) { return concealed[dot]; });
    return dots;
  }
  const Edges drawn = visible.edges();
  Edges edges = part.edges();
  std::erase_if(edges,
                [&](Edge edge) { return !std::binary_search(drawn.begin(), drawn.end(), edge); });
  return edges;
}

}  // namespace

Part::Part(Object object, Picks picks) {
  scene_.objects.push_back(std::move(object));
  select(selection_, ObjectId(0), std::move(picks));
}

Dots Part::dots() const { return selected_dots(scene_, selection_, ObjectId(0)); }
Edges Part::edges() const { return selected_edges(scene_, selection_, ObjectId(0)); }
Polygons Part::polygons() const { return selected_polygons(scene_, selection_, ObjectId(0)); }

Picks Part::as(SelectMode mode) const {
  if (mode == SelectMode::dots) return dots();
  if (mode == SelectMode::edges) return edges();
  if (mode == SelectMode::polygons) return polygons();
  return WholeObject();
}

Picks Part::or_whole(Polygons polygons) const {
  return is_whole() ? Picks(WholeObject()) : Picks(std::move(polygons));
}

Polygons Part::faces() const {
  Polygons found = ops::faces_among(mesh(), polygons());
  if (found.empty() && !is_whole()) fail("no whole face is selected in {}", object().name);
  return found;
}

Part part_of(const Workspace& work, ObjectId object) {
  const Selection& selection = work.selection;
  const auto picks = [&]() -> Picks {
    if (selection.empty() || selection.mode == SelectMode::objects) return WholeObject();
    if (selection.mode == SelectMode::dots) return selected_dots(work.scene, selection, object);
    if (selection.mode == SelectMode::edges) return selected_edges(work.scene, selection, object);
    return selected_polygons(work.scene, selection, object);
  };
  return {work.scene.objects[object], picks()};
}

Part shown_part_of(const Workspace& work, ObjectId object) {
  const Object& whole = work.scene.objects[object];
  if (!work.selection.empty() || !has_hidden_polygons(whole.mesh)) return part_of(work, object);
  return {whole, shown_polygons(whole.mesh)};
}

std::vector<ObjectId> objects_in_scope(const Workspace& work) {
  if (work.selection.empty())
    return ids_where<ObjectId>(work.scene.objects.size(),
                               [&](ObjectId id) { return is_shown(work.scene.objects[id]); });
  std::vector<ObjectId> ids;
  ids.reserve(work.selection.parts.size());
  for (const auto& [id, picked] : work.selection.parts) ids.push_back(id);
  return ids;
}

std::vector<ObjectId> objects_to_transform(const Workspace& work) {
  if (!work.selection.empty()) return objects_in_scope(work);
  return ids_where<ObjectId>(work.scene.objects.size(), [](ObjectId) { return true; });
}

Bounds bounds_in_scope(const Workspace& work) {
  Bounds box;
  std::vector<Bounds> instances;
  for (const ObjectId id : objects_to_transform(work)) {
    const bool is_instance = work.scene.objects[id].instance.has_value();
    if (is_instance && instances.empty()) instances = instance_bounds(work.scene);
    box.add(is_instance ? instances[id] : bounds_in_scope(work, id));
  }
  return box;
}

Bounds bounds_in_scope(const Workspace& work, ObjectId object) {
  const Selection& selection = work.selection;
  if (selection.empty()) return own_bounds(work.scene.objects[object]);
  return selected_bounds(work.scene, {selection.mode, {{object, selection.parts.at(object)}}});
}

void select(Selection& selection, ObjectId object, Picks picks) {
  std::visit(
      [&]<class Kind>(Kind& elements) {
        if constexpr (std::is_same_v<Kind, WholeObject>) {
          selection.add_object(object);
        } else {
          selection.set(object, std::move(elements));
        }
      },
      picks);
}

Picks renumbered(const Picks& picks, const ops::Renumbering& numbers) {
  return std::visit(
      [&]<class Kind>(const Kind& elements) -> Picks {
        if constexpr (std::is_same_v<Kind, WholeObject>) {
          return elements;
        } else {
          return numbers(elements);
        }
      },
      picks);
}

void for_each_part(Workspace& work, const Tool& tool) {
  Selection next{work.selection.mode};
  const std::vector<ObjectId> objects = objects_in_scope(work);
  if (objects.empty()) fail("every object is hidden");
  for (const ObjectId id : objects) {
    Part part = shown_part_of(work, id);
    Picks picks = tool(part);
    // Renumbering cannot tell that an edge went with its face, while both its dots stayed.
    auto* edges = std::get_if<Edges>(&picks);
    if (edges != nullptr && !part.mesh().corners.same_as(work.scene.objects[id].mesh.corners)) {
      *edges = ops::existing_edges(part.mesh(), *edges);
    }
    work.scene.objects[id] = part.object();
    if (!work.selection.empty()) select(next, id, std::move(picks));
  }
  work.selection = std::move(next);
  deselect_hidden(work);
}

void for_each_part(Edit& edit, const Tool& tool) {
  Progress* const whole = edit.progress;
  const auto count = static_cast<double>(objects_in_scope(edit.work).size());
  double done = 0;
  for_each_part(edit.work, [&](Part& part) {
    Phase share(whole, done / count, (done + 1) / count);
    report(share, 0);
    ++done;
    const auto restore = [whole](Edit* lent) { lent->progress = whole; };
    const std::unique_ptr<Edit, decltype(restore)> guard(&edit, restore);
    edit.progress = share;
    return tool(part);
  });
}

void for_each_part_or_active(Workspace& work, const Tool& tool) {
  if (!work.selection.empty()) return for_each_part(work, tool);
  const Object& active = work.scene.objects[work.active];
  if (!is_shown(active)) fail("the active object, {}, is hidden", active.name);
  Part part = shown_part_of(work, work.active);
  tool(part);
  work.scene.objects[work.active] = part.object();
}

void for_each_part_or_note(Edit& edit, const Tool& tool, const char* note) {
  const Workspace before = edit.work;
  for_each_part(edit, tool);
  if (edit.work.scene != before.scene) return;
  edit.work = before;
  edit.notes.emplace_back(note);
}

void deselect_hidden(Workspace& work) {
  if (work.selection.empty()) return;
  Selection next = work.selection;
  for (const ObjectId id : objects_in_scope(work)) {
    const Object& object = std::as_const(work).scene.objects[id];
    if (object.hidden) {
      next.parts.erase(id);
    } else if (next.mode == SelectMode::polygons ||
               (next.mode != SelectMode::objects && has_hidden_polygons(object.mesh))) {
      select(next, id, shown_picks(part_of(work, id)));
    }
  }
  work.selection = std::move(next);
}

std::string needs_selection(const Workspace& work) {
  return work.selection.empty() ? "nothing is selected" : "";
}

std::string needs_object(const Workspace& work) {
  return work.scene.objects.empty() ? "the document is empty" : "";
}

}  // namespace ved::edits
