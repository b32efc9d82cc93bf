#include "editor/edits/groups.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/ops/parts.hpp"

namespace ved::edits {
namespace {

/// How VED's keys for the current element treat dots.
struct DotKind {
  using IdType = DotId;
  static constexpr SelectMode mode = SelectMode::dots;
  static constexpr std::string_view noun = "dot";

  static std::size_t count(const Mesh& mesh) { return mesh.dot_count(); }
  static Dots picked(const Part& part) { return part.dots(); }
  static ops::Renumbering erase(Mesh& mesh, const Dots& dots) {
    return ops::erase_dots(mesh, dots);
  }
};

struct PolygonKind {
  using IdType = PolygonId;
  static constexpr SelectMode mode = SelectMode::polygons;
  static constexpr std::string_view noun = "polygon";

  static std::size_t count(const Mesh& mesh) { return mesh.polygon_count(); }
  static Polygons picked(const Part& part) { return part.polygons(); }
  static ops::Renumbering erase(Mesh& mesh, const Polygons& polygons) {
    return ops::erase_polygons(mesh, polygons, ops::Orphans::keep);
  }
};

template <class Kind>
bool is_selected(const Workspace& work) {
  return work.selection.mode == Kind::mode && !work.selection.empty();
}

/// The first selected element or, with none of its kind selected, the last one made. Its object
/// becomes the active one.
template <class Kind>
typename Kind::IdType current(Workspace& work) {
  if (is_selected<Kind>(work)) {
    if (!work.selection.parts.contains(work.active))
      work.active = work.selection.parts.begin()->first;
    return Kind::picked(part_of(work, work.active)).front();
  }
  const std::size_t count = Kind::count(work.scene.objects[work.active].mesh);
  if (count == 0) fail("the object has no {}s", Kind::noun);
  return typename Kind::IdType(count - 1);
}

template <class Kind>
void select_sole_element(Workspace& work, std::size_t number) {
  work.selection = {Kind::mode};
  work.selection.set(work.active, std::vector{typename Kind::IdType(number)});
}

template <class Kind, int Step>
void select_neighbor(Edit& edit) {
  const std::size_t number = current<Kind>(edit.work);
  const std::size_t count = Kind::count(edit.work.scene.objects[edit.work.active].mesh);
  select_sole_element<Kind>(edit.work, (number + count + Step) % count);
}

template <class Kind>
void erase_current(Edit& edit) {
  Workspace& work = edit.work;
  const auto id = current<Kind>(work);
  Mesh& mesh = work.scene.objects[work.active].mesh;
  if (!is_selected<Kind>(work)) {
    Kind::erase(mesh, {id});
    work.selection = {work.selection.mode};
    return;
  }
  for_each_part(work, [](Part& part) {
    const Picks picks = part.picks();
    return renumbered(picks, Kind::erase(part.mesh(), Kind::picked(part)));
  });
  const std::size_t count = Kind::count(mesh);
  if (count > 0) select_sole_element<Kind>(work, (id + count - 1) % count);
}

void add_dot(Edit& edit) {
  Workspace& work = edit.work;
  if (edit.args.has("object")) named_object(edit);
  if (work.active.valid() && work.scene.objects[work.active].hidden) {
    fail("{} is hidden; show it, or choose another object for the dot",
         work.scene.objects[work.active].name);
  }
  if (edit.args.has("at") || !is_selected<DotKind>(work) || work.selection.size() > 1) {
    ops::add_dot(work.scene.objects[receiving_object(work)].mesh,
                 edit.args.has("at") ? edit.args.vector("at") : work.cursor);
    return;
  }
  const DotId below = current<DotKind>(work);
  Mesh& mesh = work.scene.objects[work.active].mesh;
  select_sole_element<DotKind>(work, ops::add_dot(mesh, mesh.dots[below]));
}

void set_dot(Edit& edit) {
  Mesh& mesh = edit.work.scene.objects[named_object(edit)].mesh;
  const DotId dot = dots_numbered(mesh, Numbers(1, edit.args.integer("id"))).front();
  mesh.dots.edit_only(std::array{dot})[dot] = edit.args.vector("at");
}

void put_cursor_at_selection(Edit& edit) {
  Workspace& work = edit.work;
  work.cursor = selected_bounds(evaluated_scene(work.scene, work.moment), work.selection).center();
}

void erase_all_dots(Edit& edit) {
  for (Object& object : edit.work.scene.objects) object.mesh = {};
  edit.work.selection = {edit.work.selection.mode};
}

void add_polygon(Edit& edit) {
  Mesh& mesh = edit.work.scene.objects[named_object(edit)].mesh;
  const int color = edit.args.has("color") ? edit.args.integer("color") : edit.work.color;
  const PolygonId added = ops::add_polygon(
      mesh, dots_numbered(mesh, edit.args.get<Numbers>("dots")), {static_cast<ColorIndex>(color)});
  // An outline is made line by line, and then used whole.
  if (edit.args.flag("select") && mesh.is_face(added))
    select_sole_element<PolygonKind>(edit.work, added);
}

const Command* extrude_unless_on_dots(const Workspace& work) {
  const bool on_dots = work.selection.empty() || work.selection.mode == SelectMode::dots;
  return on_dots ? nullptr : &find_command("extrude");
}

void add_dot_commands(CommandTable& table) {
  table.push_back({.id = "dot.add",
                   .label = "Add dot",
                   .help = "Adds a dot to the active object, at the cursor. With one dot selected, "
                           "adds it on top of that one and selects it.",
                   .menu = "Add",
                   .starts_group = true,
                   .keys = {"C"},
                   .parameters = {optional(ParameterType::vector, "at", "Where to put it instead."),
                                  object_parameter()},
                   .traits = {.has_own_control = true},
                   .edit = add_dot});
  table.push_back(
      {.id = "dot.set",
       .label = "Set dot",
       .help = "Puts a dot at exact coordinates.",
       .parameters = {required(ParameterType::integer, "id", "The dot's number.", {0, max_dots}),
                      required(ParameterType::vector, "at", "Its new place."), object_parameter()},
       .traits = {.keying = Keying::shape},
       .edit = set_dot});
  table.push_back({.id = "dot.next",
                   .label = "Next dot",
                   .help = "Selects the dot after the current one, which is the selected dot or "
                           "else the last one made.",
                   .menu = "Select/Step",
                   .keys = {"N"},
                   .obstacle = needs_object,
                   .edit = select_neighbor<DotKind, 1>});
  table.push_back({.id = "dot.previous",
                   .label = "Previous dot",
                   .help = "Selects the dot before the current one.",
                   .menu = "Select/Step",
                   .keys = {"P"},
                   .obstacle = needs_object,
                   .edit = select_neighbor<DotKind, -1>});
  table.push_back(
      {.id = "dot.erase",
       .label = "Erase current dot",
       .help = "Erases the current dot, and any polygon left with under three corners. "
               "The dot before it becomes current. With more than dots selected, its key extrudes.",
       .menu = "Edit",
       .keys = {"E"},
       .traits = {.stand_in = extrude_unless_on_dots},
       .obstacle = needs_object,
       .edit = erase_current<DotKind>});
  table.push_back({.id = "dot.erase-all",
                   .label = "Erase all dots",
                   .help = "Empties every object.",
                   .menu = "Edit",
                   .keys = {"Shift+E"},
                   .obstacle = needs_object,
                   .edit = erase_all_dots});
}

void add_polygon_commands(CommandTable& table) {
  table.push_back(
      {.id = "polygon.add",
       .label = "Add polygon",
       .help = "Joins dots into a polygon. Two dots make a line, and one a point.",
       .parameters = {required(ParameterType::ids, "dots",
                               "Its corners, counter-clockwise as seen from its visible side."),
                      optional(ParameterType::integer, "color",
                               "Its palette index, if not the color in use.", {0, max_colors}),
                      flag("select", "yes", "Whether to select it, if it is a face."),
                      object_parameter()},
       .traits = {.makes_polygon = true},
       .edit = add_polygon});
  table.push_back({.id = "polygon.next",
                   .label = "Next polygon",
                   .help = "Selects the polygon after the current one, which is the selected "
                           "polygon or else the last one made.",
                   .menu = "Select/Step",
                   .keys = {"Shift+N"},
                   .obstacle = needs_object,
                   .edit = select_neighbor<PolygonKind, 1>});
  table.push_back({.id = "polygon.previous",
                   .label = "Previous polygon",
                   .help = "Selects the polygon before the current one.",
                   .menu = "Select/Step",
                   .keys = {"Shift+P"},
                   .obstacle = needs_object,
                   .edit = select_neighbor<PolygonKind, -1>});
  table.push_back({.id = "polygon.erase",
                   .label = "Erase current polygon",
                   .help = "Erases the current polygon and keeps its dots. The polygon before it "
                           "becomes current.",
                   .menu = "Edit",
                   .keys = {"Shift+U"},
                   .obstacle = needs_object,
                   .edit = erase_current<PolygonKind>});
}

}  // namespace

void add_classic_commands(CommandTable& table) {
  add_dot_commands(table);
  add_polygon_commands(table);
  table.push_back({.id = "cursor",
                   .label = "Move cursor",
                   .help = "Moves the 3D cursor, where new dots and shapes appear.",
                   .parameters = {required(ParameterType::vector, "at", "Its new place.")},
                   .edit = [](Edit& edit) { edit.work.cursor = edit.args.vector("at"); }});
  table.push_back({.id = "cursor.to-selection",
                   .label = "Cursor to selection",
                   .help = "Moves the 3D cursor to the middle of the selection.",
                   .menu = "Select",
                   .starts_group = true,
                   .traits = {.scope = Scope::children},
                   .obstacle = needs_selection,
                   .edit = put_cursor_at_selection});
}

}  // namespace ved::edits
