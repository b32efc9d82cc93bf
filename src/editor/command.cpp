#include "ved/editor/command.hpp"

#include <algorithm>
#include <numeric>

#include "editor/edits/groups.hpp"
#include "editor/edits/objects/scopes.hpp"

namespace ved {
namespace {

void add_history_commands(CommandTable& table) {
  table.push_back({.id = "undo",
                   .label = "Undo",
                   .help = "Takes back the last change to the document.",
                   .menu = "Edit",
                   .keys = {"Ctrl+Z"},
                   .revisit = Revisit::undo});
  table.push_back({.id = "redo",
                   .label = "Redo",
                   .help = "Makes the change that was last undone again.",
                   .menu = "Edit",
                   .keys = {"Ctrl+Shift+Z", "Ctrl+Y"},
                   .revisit = Revisit::redo});
  table.push_back(
      {.id = "repeat",
       .label = "Repeat last command",
       .help = "Runs the last command that changed the document again, on the present selection. "
               "In the window, a duplicate and the moves that placed it are repeated together.",
       .menu = "Edit",
       .keys = {"Ctrl+Shift+R", "F4"},

       .revisit = Revisit::repeat});
}

/// Levenshtein's distance.
std::size_t spelling_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 0; i < b.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == b[i] ? 0 : 1);
      diagonal = row[i + 1];
      row[i + 1] = std::min({replaced, row[i] + 1, row[i + 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

const CommandList& script_commands() {
  static const CommandTable table = [] {
    CommandTable rows;
    add_history_commands(rows);
    edits::add_clipboard_commands(rows);
    edits::add_select_commands(rows);
    edits::add_shape_commands(rows);
    edits::add_classic_commands(rows);
    edits::add_drawing_commands(rows);
    edits::add_with_scope(rows, Scope::meshes, edits::add_modify_commands);
    edits::add_building_commands(rows);
    edits::add_with_scope(rows, Scope::meshes, edits::add_split_commands);
    edits::add_with_scope(rows, Scope::meshes, edits::add_tidy_commands);
    edits::add_transform_commands(rows);
    edits::add_drop_command(rows);
    edits::add_object_commands(rows);
    edits::add_instance_commands(rows);
    edits::add_with_scope(rows, Scope::own_meshes, edits::add_solid_commands);
    edits::add_with_scope(rows, Scope::meshes, edits::add_mirror_commands);
    edits::add_with_scope(rows, Scope::meshes, edits::add_skeleton_commands);
    edits::add_joint_commands(rows);
    edits::add_rig_commands(rows);
    edits::add_clip_commands(rows);
    edits::add_borrow_command(rows);
    edits::add_key_commands(rows);
    edits::add_scene_key_commands(rows);
    edits::add_camera_commands(rows);
    edits::add_pose_commands(rows);
    edits::add_weight_commands(rows);
    edits::add_twin_command(rows);
    edits::add_color_commands(rows);
    edits::add_look_commands(rows);
    edits::add_paint_commands(rows);
    edits::add_scene_commands(rows);
    edits::add_target_commands(rows);
    return rows;
  }();
  static const CommandList list(table.begin(), table.end());
  return list;
}

const Command& nearest_command(std::string_view id, const CommandList& among) {
  const std::string wanted = lower_case(id.substr(0, 60));
  const auto distance = [&](const Command& command) -> std::size_t {
    // "cube" is nearer to "add.cube" than to "cut".
    const std::size_t spelled =
        command.id.ends_with('.' + wanted) ? 0 : spelling_distance(wanted, command.id);
    return 2 * spelled + (command.in_window ? 3 : 0);
  };
  return std::ranges::min(among, {}, distance);
}

const Command& find_command(std::string_view id, const CommandList& among) {
  const std::string wanted = lower_case(id.substr(0, 60));
  for (const Command& command : among) {
    if (command.id == wanted) return command;
  }
  fail("unknown command '{}'; did you mean '{}'?", id.substr(0, 60), nearest_command(id, among).id);
}

Invocation::Invocation(const Command& which) : command(&which) {}

Invocation::Invocation(std::string_view id, Arguments given)
    : command(&find_command(id)), args(std::move(given)) {}

Invocation Invocation::with(const std::string& name, Value value) && {
  args.values[name] = std::move(value);
  return std::move(*this);
}

const Parameter& find_parameter(const Command& command, std::string_view name) {
  std::vector<std::string_view> names;
  for (const Parameter& parameter : command.parameters) {
    if (parameter.name == name) return parameter;
    names.emplace_back(parameter.name);
  }
  fail("{} has no parameter '{}'; it takes {}", command.id, name.substr(0, 60),
       names.empty() ? "none" : list_of(names, "and"));
}

Invocation completed(Invocation invocation) {
  const Command& command = *invocation.command;
  for (const auto& [name, value] : invocation.args.values)
    check_value(find_parameter(command, name), value);
  for (const Parameter& parameter : command.parameters) {
    if (invocation.args.has(parameter.name)) continue;
    if (parameter.required()) fail("{} needs {}=", command.id, parameter.name);
    if (parameter.fallback)
      invocation.args.values[parameter.name] = parse_value(parameter, *parameter.fallback);
  }
  return invocation;
}

}  // namespace ved
