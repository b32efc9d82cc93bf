#include "editor/edits/adding/placement.hpp"

#include <algorithm>

#include "editor/edits/objects/objects.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/model/measure.hpp"
#include "ved/ops/transform.hpp"

namespace ved::edits {

void add_placed_command(CommandTable& table, Command command) {
  std::vector<Parameter>& all = command.parameters;
  all.insert(std::ranges::find(all, ParameterType::color, &Parameter::type),
             optional(ParameterType::color, "color",
                      "A place in the palette. It becomes the color in use.", {0, max_colors}));
  all.push_back(optional(ParameterType::vector, "at", "Where it goes, if not at the cursor."));
  all.push_back(optional(ParameterType::vector, "facing",
                         "Turns it to point out of a surface that faces this way."));
  all.push_back(
      flag("stand", "no", "Whether it rests on that place, instead of being centered on it."));
  command.menu = "Add";
  command.traits.stands = true;
  table.push_back(std::move(command));
}

ColorIndex chosen_color(Edit& edit) {
  if (edit.args.has("color")) edit.work.color = static_cast<ColorIndex>(edit.args.integer("color"));
  return edit.work.color;
}

void add_placed(Edit& edit, std::string name, Mesh mesh, Axis outward) {
  Workspace& work = edit.work;
  const Arguments& args = edit.args;
  ops::Transform place{.offset = args.has("at") ? args.vector("at") : work.cursor};
  if (args.has("facing")) {
    place.matrix = axes_facing(direction_of(args, "facing"));
    if (outward == Axis::y) place.matrix *= standing_along(Axis::z);
  }
  if (args.flag("stand")) {
    const int up = index_of(args.has("facing") ? outward : Axis::y);
    place.offset -= place.matrix[up] * bounds(mesh).min[up];
  }
  ops::transform(mesh, ops::all_dots(mesh), place, edit.progress);
  work.selection = {};
  work.selection.add_object(add_object(work, {std::move(name), std::move(mesh)}));
}

Mat3 standing_along(Axis axis) {
  if (axis == Axis::y) return Mat3(1);
  return rotation_xyz(axis == Axis::x ? Vec3(0, 0, -90) : Vec3(90, 0, 0));
}

}  // namespace ved::edits
