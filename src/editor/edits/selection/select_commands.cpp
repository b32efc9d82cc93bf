#include <algorithm>

#include "editor/edits/groups.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/editor/choices.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/ops/painted_faces.hpp"
#include "ved/ops/select.hpp"

namespace ved::edits {
namespace {

template <class List>
List combined(const List& old, const List& named, Combine how) {
  if (how == Combine::replace) return named;
  List list;
  const auto out = std::back_inserter(list);
  if (how == Combine::add) {
    std::set_union(old.begin(), old.end(), named.begin(), named.end(), out);
  } else if (how == Combine::remove) {
    std::set_difference(old.begin(), old.end(), named.begin(), named.end(), out);
  } else {
    std::set_symmetric_difference(old.begin(), old.end(), named.begin(), named.end(), out);
  }
  return list;
}

/// The chosen way to combine, after dropping a selection that it does not build on.
Combine begin_selecting(Edit& edit, SelectMode mode) {
  const Combine how = edit.args.choice<Combine>("how", combine_names);
  if (how == Combine::replace || edit.work.selection.mode != mode) edit.work.selection = {mode};
  return how;
}

void select_dots(Edit& edit) {
  Workspace& work = edit.work;
  const ObjectId id = named_object(edit);
  const Dots named =
      ops::sorted(dots_numbered(work.scene.objects[id].mesh, edit.args.get<Numbers>("ids")));
  const Combine how = begin_selecting(edit, SelectMode::dots);
  work.selection.set(id, combined(selected_dots(work.scene, work.selection, id), named, how));
}

void select_edges(Edit& edit) {
  Workspace& work = edit.work;
  const ObjectId id = named_object(edit);
  const Edges named = ops::sorted(edit.args.get<Edges>("ids"));
  const Edges found = ops::existing_edges(work.scene.objects[id].mesh, named);
  if (const Edges missing = combined(named, found, Combine::remove); !missing.empty()) {
    fail("no edge joins dots {} and {}", missing[0].a.value, missing[0].b.value);
  }
  const Combine how = begin_selecting(edit, SelectMode::edges);
  const Edges whole = ops::with_all_segments(std::as_const(work).scene.objects[id].mesh, named);
  work.selection.set(id, combined(selected_edges(work.scene, work.selection, id), whole, how));
}

void select_polygons(Edit& edit) {
  Workspace& work = edit.work;
  const ObjectId id = named_object(edit);
  const Mesh& mesh = std::as_const(work).scene.objects[id].mesh;
  const Polygons named = ops::with_all_pieces(
      mesh, ops::sorted(polygons_numbered(mesh, edit.args.get<Numbers>("ids"))));
  const Combine how = begin_selecting(edit, SelectMode::polygons);
  work.selection.set(id, combined(selected_polygons(work.scene, work.selection, id), named, how));
}

void select_objects(Edit& edit) {
  Workspace& work = edit.work;
  const Combine how = begin_selecting(edit, SelectMode::objects);
  const Selection before = work.selection;
  for (const std::uint32_t number : edit.args.get<Numbers>("ids")) {
    const ObjectId id = object_numbered(work.scene, number);
    if (how == Combine::remove || (how == Combine::toggle && before.parts.contains(id))) {
      work.selection.parts.erase(id);
    } else {
      work.selection.add_object(work.active = id);
    }
  }
}

void select_all(Edit& edit) {
  Workspace& work = edit.work;
  for (const ObjectId id : work.scene.object_ids()) {
    select(work.selection, id, Part(work.scene.objects[id], WholeObject()).as(work.selection.mode));
  }
  deselect_hidden(work);
}

/// The elements of the part's kind that it does not have. Not for a whole object.
Picks others(const Part& part) {
  const Part all(part.object(), WholeObject());
  if (part.mode() == SelectMode::dots) return combined(all.dots(), part.dots(), Combine::remove);
  if (part.mode() == SelectMode::edges) return combined(all.edges(), part.edges(), Combine::remove);
  return combined(all.polygons(), part.polygons(), Combine::remove);
}

void invert_selection(Edit& edit) {
  const Workspace before = edit.work;
  select_all(edit);
  if (before.selection.empty()) return;
  for (const ObjectId id : objects_in_scope(before)) {
    if (before.selection.mode == SelectMode::objects) {
      edit.work.selection.parts.erase(id);
    } else {
      select(edit.work.selection, id, others(part_of(before, id)));
    }
  }
  deselect_hidden(edit.work);
}

Picks grown(const Part& part, Progress* progress) {
  if (part.mode() == SelectMode::dots) return ops::grown(part.mesh(), part.dots());
  if (part.mode() == SelectMode::edges) return ops::grown(part.mesh(), part.edges(), progress);
  if (part.mode() == SelectMode::polygons) return ops::grown(part.mesh(), part.polygons());
  return WholeObject();
}

Picks shrunk(const Part& part, Progress* progress) {
  if (part.is_whole()) return WholeObject();
  return others({part.object(), grown({part.object(), others(part)}, progress)});
}

Picks connected(const Part& part) {
  return Part(part.object(), ops::connected(part.mesh(), part.dots())).as(part.mode());
}

void convert_selection(Edit& edit) {
  const auto mode = edit.args.choice<SelectMode>("to", select_mode_names);
  if (!edit.work.selection.empty())
    for_each_part(edit, [&](const Part& part) { return part.as(mode); });
  edit.work.selection.mode = mode;
}

/// Selects what `find` gives in each object in scope. Finding nothing is an error, because an
/// empty selection would turn the next command loose on the whole model.
void select_found(Workspace& work, const Tool& find, std::string_view complaint) {
  if (work.selection.empty()) {
    for (const ObjectId id : work.scene.object_ids()) work.selection.add_object(id);
  }
  for_each_part(work, find);
  if (work.selection.empty()) fail("{}", complaint);
}

template <Edges (*Follow)(const Mesh&, const Edges&, Progress*)>
void select_along(Edit& edit) {
  select_found(
      edit.work, [&](const Part& part) { return Follow(part.mesh(), part.edges(), edit.progress); },
      "no edge is selected");
}

void select_border(Edit& edit) {
  select_found(
      edit.work, [&](const Part& part) { return ops::open_edges(part.mesh(), edit.progress); },
      "there are no open edges");
}

/// The way that the first selected face looks, or else up.
Value selected_direction(const Workspace& work) {
  if (work.selection.mode != SelectMode::polygons) return Vec3(0, 1, 0);
  for (const auto& [id, picked] : work.selection.parts) {
    for (const PolygonId polygon : picked.polygons) {
      const Vec3 normal = unit_normal({work.scene.objects[id].mesh, polygon});
      if (normal != Vec3(0)) return normal + 0.0;
    }
  }
  return Vec3(0, 1, 0);
}

void select_facing(Edit& edit) {
  const Vec3 direction = direction_of(edit.args, "direction");
  const double angle = edit.args.number("angle");
  select_found(
      edit.work, [&](const Part& part) { return ops::facing(part.mesh(), direction, angle); },
      fmt::format("no polygon faces within {:g} degrees of {}; try a wider angle=", angle,
                  to_text(edit.args.vector("direction"))));
}

void select_coplanar(Edit& edit) {
  const double angle = edit.args.number("angle");
  for_each_part(edit, [&](const Part& part) {
    return ops::coplanar(part.mesh(), part.faces(), angle, edit.progress);
  });
}

void select_color(Edit& edit) {
  Workspace& work = edit.work;
  const Palette& palette = work.scene.palette;
  ops::Marks wanted(palette.size());
  if (edit.args.has("index") || work.selection.empty()) {
    const int index = edit.args.has("index") ? edit.args.integer("index") : work.color;
    wanted[palette.wrap(static_cast<ColorIndex>(index))] = 1;
  } else {
    for (const ObjectId id : objects_in_scope(work)) {
      const Part part = part_of(work, id);
      for (const PolygonId polygon : part.polygons())
        wanted[palette.wrap(part.mesh().styles[polygon].color)] = 1;
    }
  }
  const auto find = [&](const Part& part) {
    return ids_where<PolygonId>(part.mesh().polygon_count(), [&](PolygonId id) {
      return wanted[palette.wrap(part.mesh().styles[id].color)];
    });
  };
  select_found(work, find, "no polygon has that color");
}

void add_numbered_selections(CommandTable& table) {
  const Parameter how =
      choice("how", "replace", "How they combine with the selection.", combine_names);
  const Parameter ids = required(ParameterType::ids, "ids", "Their numbers.");
  table.push_back({.id = "select.dots",
                   .label = "Select dots",
                   .help = "Selects dots by number.",
                   .parameters = {ids, object_parameter(), how},
                   .edit = select_dots});
  table.push_back({.id = "select.edges",
                   .label = "Select edges",
                   .help = "Selects edges by their dots.",
                   .parameters = {required(ParameterType::edges, "ids", "Each edge's two dots."),
                                  object_parameter(), how},
                   .edit = select_edges});
  table.push_back(
      {.id = "select.polygons",
       .label = "Select polygons",
       .help = "Selects polygons by number. A piece of a painted face brings the others.",
       .parameters = {ids, object_parameter(), how},
       .edit = select_polygons});
  table.push_back({.id = "select.objects",
                   .label = "Select objects",
                   .help = "Selects objects by number. The last one becomes active.",
                   .parameters = {ids, how},
                   .edit = select_objects});
  table.push_back({.id = "select.mode",
                   .label = "Selection mode",
                   .help = "Turns the selection into another kind of element.",
                   .parameters = {choice("to", "The kind.", select_mode_names)},
                   .traits = {.scope = Scope::meshes},
                   .edit = convert_selection});
}

void add_similar_selections(CommandTable& table) {
  table.push_back(
      {.id = "select.color",
       .label = "Select same color",
       .help =
           "Selects the polygons that have a selected polygon's color, or else the color in use.",
       .menu = "Select/Similar",
       .parameters = {optional(ParameterType::integer, "index",
                               "A palette index to look for instead.", {0, max_colors})},
       .traits = {.scope = Scope::meshes},
       .obstacle = needs_object,
       .edit = select_color});
  table.push_back({.id = "select.coplanar",
                   .label = "Select coplanar",
                   .help = "Spreads the selection over neighbors in the same plane.",
                   .menu = "Select/Similar",
                   .parameters = {defaulted(ParameterType::number, "angle", "1",
                                            "How far they may tilt, in degrees.", {0, 180})},
                   .obstacle = needs_selection,
                   .edit = select_coplanar});
  Parameter direction =
      defaulted(ParameterType::vector, "direction", "0,1,0",
                "The way that they face. The window starts with that of the selected face.");
  direction.suggest = selected_direction;
  table.push_back(
      {.id = "select.facing",
       .label = "Select facing",
       .help = "Selects the polygons that face a direction, in the objects that have a "
               "selection, or else in all.",
       .menu = "Select/Similar",
       .parameters = {direction, defaulted(ParameterType::number, "angle", "10",
                                           "How far they may tilt, in degrees.", {0, 180})},
       .traits = {.scope = Scope::meshes},
       .obstacle = needs_object,
       .edit = select_facing});
  table.push_back({.id = "select.border",
                   .label = "Select open edges",
                   .help = "Selects the edges that have only one face: the rims of holes.",
                   .menu = "Select/Similar",
                   .traits = {.scope = Scope::meshes},
                   .obstacle = needs_object,
                   .edit = select_border});
}

}  // namespace

void add_select_commands(CommandTable& table) {
  table.push_back({.id = "select.all",
                   .label = "Select all",
                   .help = "Selects all that is shown, in the present mode.",
                   .menu = "Select",
                   .keys = {"Ctrl+A"},
                   .edit = select_all});
  table.push_back({.id = "select.none",
                   .label = "Select none",
                   .help = "Clears the selection.",
                   .menu = "Select",
                   .edit = [](Edit& edit) { edit.work.selection.parts.clear(); }});
  table.push_back({.id = "select.invert",
                   .label = "Invert selection",
                   .help = "Selects all that is not selected.",
                   .menu = "Select",
                   .keys = {"Ctrl+I"},
                   .edit = invert_selection});
  table.push_back({.id = "select.grow",
                   .label = "Grow selection",
                   .help = "Adds the selection's neighbors.",
                   .menu = "Select",
                   .starts_group = true,
                   .keys = {"Ctrl+Up"},
                   .obstacle = needs_selection,
                   .edit = [](Edit& edit) {
                     for_each_part(edit,
                                   [&](const Part& part) { return grown(part, edit.progress); });
                   }});
  table.push_back({.id = "select.shrink",
                   .label = "Shrink selection",
                   .help = "Drops what touches anything unselected.",
                   .menu = "Select",
                   .keys = {"Ctrl+Down"},
                   .obstacle = needs_selection,
                   .edit = [](Edit& edit) {
                     for_each_part(edit,
                                   [&](const Part& part) { return shrunk(part, edit.progress); });
                   }});
  table.push_back({.id = "select.connected",
                   .label = "Select connected",
                   .help = "Adds all that is linked to the selection.",
                   .menu = "Select",
                   .keys = {"L"},
                   .obstacle = needs_selection,
                   .edit = [](Edit& edit) { for_each_part(edit, connected); }});
  table.push_back(
      {.id = "select.loop",
       .label = "Select edge loop",
       .help =
           "Follows the selected edges straight on, or around the hole or cap that they border.",
       .menu = "Select",
       .keys = {"Shift+L"},
       .obstacle = needs_selection,
       .edit = select_along<ops::edge_loops>});
  table.push_back({.id = "select.ring",
                   .label = "Select edge ring",
                   .help = "Adds the edges opposite the selected ones, from quad to quad.",
                   .menu = "Select",
                   .keys = {"Alt+L"},
                   .obstacle = needs_selection,
                   .edit = select_along<ops::edge_rings>});
  add_similar_selections(table);
  add_numbered_selections(table);
}

}  // namespace ved::edits
