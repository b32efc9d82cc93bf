#include "editor/command_groups.hpp"
#include "editor/edits/groups.hpp"

namespace ved {

void add_edit_commands(CommandTable& table) {
  edits::add_clipboard_commands(table);
  edits::add_select_commands(table);
  edits::add_shape_commands(table);
  edits::add_classic_commands(table);
  edits::add_modify_commands(table);
  edits::add_split_commands(table);
  edits::add_tidy_commands(table);
  edits::add_transform_commands(table);
  edits::add_object_commands(table);
  edits::add_mirror_commands(table);
  edits::add_color_commands(table);
}

}  // namespace ved
