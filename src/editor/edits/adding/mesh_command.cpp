#include "ved/editor/mesh_command.hpp"

#include "editor/edits/adding/placement.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/parameters.hpp"

namespace ved {

Command mesh_command(const Mesh& mesh) {
  const auto add = [&mesh](Edit& edit) {
    edits::chosen_color(edit);
    edits::add_placed(edit, edits::checked_name(edit.args.text("name")), mesh, Axis::y);
  };
  CommandTable table;
  edits::add_placed_command(
      table, {.id = "add.mesh",
              .label = "Add mesh",
              .help = "Adds dots and polygons as a new object.",
              .parameters = {edits::defaulted(ParameterType::text, "name", "Mesh", "Its name.")},
              .edit = add});
  return table.front();
}

}  // namespace ved
