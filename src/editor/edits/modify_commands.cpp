#include "editor/edits/groups.hpp"
#include "editor/edits/part.hpp"
#include "ved/ops/transform.hpp"

namespace ved::edits {

void add_modify_commands(CommandTable& table) {
  table.push_back({.id = "flip",
                   .label = "Flip",
                   .help = "Turns the selected polygons to face the other way.",
                   .menu = "Modify",
                   .keys = {"W"},
                   .obstacle = needs_selection,
                   .edit = [](Edit& edit) {
                     for_each_part(edit.work, [](Part& part) {
                       ops::flip(part.mesh(), part.faces());
                       return part.picks();
                     });
                   }});
}

}  // namespace ved::edits
