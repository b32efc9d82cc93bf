#include <glm/matrix.hpp>

#include "editor/edits/animation/part_keys.hpp"
#include "editor/edits/groups.hpp"
#include "editor/edits/objects/scopes.hpp"
#include "editor/edits/parameters.hpp"
#include "editor/edits/transform/transforming.hpp"
#include "ved/editor/choices.hpp"
#include "ved/ops/select.hpp"

namespace ved::edits {
namespace {

enum class Level { min, center, max, cursor };
constexpr std::array<std::string_view, 4> level_names{"min", "center", "max", "cursor"};

enum class CenterOn { origin, cursor, ground };
constexpr std::array<std::string_view, 3> center_on_names{"origin", "cursor", "ground"};

constexpr std::array<std::string_view, 4> flatten_names{"x", "y", "z", "fit"};

void transform_about_pivot(Edit& edit, const Mat3& matrix) {
  Workspace& work = edit.work;
  const auto pivot = edit.args.choice<Pivot>("pivot", pivot_names);
  if (edit.args.has("about")) return transform_all(edit, {matrix, edit.args.vector("about")});
  if (pivot == Pivot::cursor) return transform_all(edit, {matrix, work.cursor});
  if (pivot != Pivot::each) {
    const bool about_origin = pivot == Pivot::origin || work.selection.empty();
    return transform_all(edit, {matrix, about_origin ? Vec3(0) : bounds_in_scope(work).center()});
  }
  if (edit.args.has("soft") && !takes_whole_objects(work))
    fail("a soft selection needs one pivot, not one for each patch");
  Moves moves;
  for (const auto& [objects, box] : bodies_in_scope(edit)) {
    if (takes_whole_objects(work)) {
      transform_together(edit, objects, {matrix, box.center()}, moves);
      continue;
    }
    const ObjectId id = objects[0];
    const Part part = part_of(work, id);
    const std::vector<Dots> islands = ops::islands(part.mesh(), part.dots(), part.edges());
    if (islands.size() == 1 && !part.object().mirror) {
      transform_together(edit, objects, {matrix, box.center()}, moves);
      continue;
    }
    reshape(edit, id, [&](Mesh& mesh, const Dots&) { ops::transform_each(mesh, islands, matrix); });
  }
  leave_instances_behind(work, moves);
}

void move_selection(Edit& edit) {
  if (!edit.work.moment.at_rest()) return key_move(edit);
  transform_all(edit, {.offset = edit.args.vector("by")});
}

void rotate_selection(Edit& edit) {
  const Arguments& args = edit.args;
  if (args.has("axis") != args.has("angle")) fail("axis= and angle= go together");
  if (!edit.work.moment.at_rest()) return key_turn(edit);
  Mat3 matrix = rotation_xyz(args.vector("by"));
  if (args.has("axis"))
    matrix = rotation_about(direction_of(args, "axis"), args.number("angle")) * matrix;
  transform_about_pivot(edit, matrix);
}

void scale_selection(Edit& edit) {
  const bool sets_keys = !edit.work.moment.at_rest();
  if (edit.args.vector("by") == Vec3(0) && !sets_keys)
    fail("a scale of 0 would leave nothing; to join dots, use weld");
  Mat3 matrix = ops::scaling(edit.args.vector("by"));
  if (edit.args.has("axes")) {
    const Mat3 axes = rotation_xyz(edit.args.vector("axes"));
    matrix = axes * matrix * glm::transpose(axes);
  }
  if (sets_keys) return key_scale(edit, matrix);
  transform_about_pivot(edit, matrix);
}

void flatten_selection(Edit& edit) {
  const auto axis = parse_name<Axis>(axis_names, edit.args.text("axis"));
  const Vec3 middle = bounds_in_scope(edit.work).center();
  for (const ObjectId id : objects_to_transform(edit.work)) {
    reshape(edit, id, [&](Mesh& mesh, const Dots& dots) {
      ops::flatten(mesh, dots,
                   axis ? Plane{middle, unit_vector(*axis)} : ops::fitted_plane(mesh, dots));
    });
  }
}

void align_selection(Edit& edit) {
  Workspace& work = edit.work;
  const Vec3 axis = unit_vector(edit.args.choice<Axis>("axis", axis_names));
  const auto level = edit.args.choice<Level>("to", level_names);
  const auto mark_of = [&](const Bounds& box) {
    if (box.empty()) return Vec3(0);
    return level == Level::min ? box.min : level == Level::max ? box.max : box.center();
  };
  const Vec3 goal = level == Level::cursor ? work.cursor : mark_of(bounds_in_scope(work));
  Moves moves;
  for (const auto& [objects, box] : bodies_in_scope(edit)) {
    if (takes_whole_objects(work)) {
      transform_together(edit, objects, {.offset = axis * (goal - mark_of(box))}, moves);
    } else {
      reshape(edit, objects[0], [&](Mesh& mesh, const Dots& dots) {
        ops::flatten(mesh, dots, {goal, axis});
      });
    }
  }
  leave_instances_behind(work, moves);
}

void center_selection(Edit& edit) {
  const auto on = edit.args.choice<CenterOn>("on", center_on_names);
  const Bounds box = bounds_in_scope(edit.work);
  Vec3 offset = (on == CenterOn::cursor ? edit.work.cursor : Vec3(0)) - box.center();
  if (on == CenterOn::ground && !box.empty()) offset.y = -box.min.y;
  transform_all(edit, {.offset = offset});
}

void round_selection(Edit& edit) {
  const double step = edit.args.number("step");
  for (const ObjectId id : objects_to_transform(edit.work)) {
    reshape(edit, id, [&](Mesh& mesh, const Dots& dots) { ops::round_to_grid(mesh, dots, step); });
  }
}

}  // namespace

void add_transform_commands(CommandTable& table) {
  const Parameter pivot = choice("pivot", "center",
                                 "What stays put: the middle of the selection, the cursor, the "
                                 "origin, or the middle of each object or patch. In a clip, "
                                 "whole objects keep to their own pivots.",
                                 pivot_names);
  const Parameter about =
      optional(ParameterType::vector, "about", "A point to use as the pivot instead.");
  const Parameter soft =
      optional(ParameterType::length, "soft",
               "The radius within which other dots follow, less and less.", {0, max_coordinate});
  constexpr CommandTraits places{.copying = Copying::places, .keying = Keying::parts_or_shape};
  table.push_back(taking_children(
      {.id = "move",
       .label = "Move",
       .help = "Moves the selection.",
       .menu = "Modify/Transform",
       .parameters = {required(ParameterType::vector, "by", "How far along each axis."), soft},
       .traits = places,
       .obstacle = needs_selection,
       .edit = move_selection}));
  table.push_back(taking_children(
      {.id = "rotate",
       .label = "Rotate",
       .help = "Turns the selection, counter-clockwise as seen from the tip of the axis.",
       .menu = "Modify/Transform",
       .parameters = {defaulted(ParameterType::vector, "by", "0,0,0",
                                "Degrees about x, then y, then z."),
                      optional(ParameterType::vector, "axis", "Any other axis to turn about."),
                      optional(ParameterType::number, "angle", "Degrees about that axis."), pivot,
                      about, soft},
       .traits = places,
       .obstacle = needs_selection,
       .edit = rotate_selection}));
  table.push_back(taking_children(
      {.id = "scale",
       .label = "Scale",
       .help = "Scales the selection, or else the whole model about the origin. A negative factor "
               "mirrors, and keeps faces outward.",
       .menu = "Modify/Transform",
       .keys = {"Shift+S"},
       .parameters = {required(ParameterType::factors, "by", "One factor, or one per axis."), pivot,
                      about, soft,
                      optional(ParameterType::vector, "axes",
                               "Degrees about x, y and z that turn the axes to scale along.")},
       .traits = places,
       .obstacle = needs_object,
       .edit = scale_selection}));
  table.push_back(
      {.id = "flatten",
       .label = "Flatten",
       .help = "Presses the selected dots into one plane.",
       .menu = "Modify/Transform",
       .starts_group = true,
       .parameters = {choice("axis", "fit", "The axis to press along, or the plane that fits best.",
                             flatten_names)},
       .traits = {.keying = Keying::shape, .scope = Scope::meshes},
       .obstacle = needs_selection,
       .edit = flatten_selection});
  table.push_back(taking_children(
      {.id = "align",
       .label = "Align",
       .help = "Lines up the selected dots, or whole objects, on one axis.",
       .menu = "Modify/Transform",
       .parameters = {choice("axis", "y", "The coordinate to make equal.", axis_names),
                      choice("to", "min", "The end or middle of the selection, or the cursor.",
                             level_names)},
       .traits = {.keying = Keying::shape},
       .obstacle = needs_selection,
       .edit = align_selection}));
  table.push_back(taking_children(
      {.id = "center",
       .label = "Center",
       .help = "Moves the middle of the selection, or else of the model, to a point.",
       .menu = "Modify/Transform",
       .parameters = {choice("on", "origin",
                             "The point. On the ground, it stands on y = 0 above the origin.",
                             center_on_names)},
       .obstacle = needs_object,
       .edit = center_selection}));
  table.push_back({.id = "round",
                   .label = "Round to grid",
                   .help = "Moves the selected dots, or else all, to the nearest grid point.",
                   .menu = "Modify/Transform",
                   .parameters = {defaulted(ParameterType::number, "step", "1",
                                            "The grid's spacing.", positive)},
                   .traits = {.keying = Keying::shape, .scope = Scope::meshes},
                   .obstacle = needs_object,
                   .edit = round_selection});
}

}  // namespace ved::edits
