#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ved/base/parameter.hpp"
#include "ved/base/progress.hpp"
#include "ved/editor/history.hpp"

namespace ved {

class Workbench;
struct Command;
struct Invocation;

/// What an edit command works on. The workspace is a copy: if the command throws, nothing changed.
/// It must leave the selection and the active object valid for the new scene.
struct Edit {
  Workspace& work;
  const Arguments& args;
  Notes& notes;
  Progress* progress = nullptr;
};

/// A parameter that follows the pointer.
struct Pull {
  enum class Way {
    outward,  ///< The selection itself moves by it.
    width,    ///< It grows whichever way the pointer goes.
    slide,    ///< From -1 to 1 along the first selected edge.
  };

  std::string_view amount;
  Way way = Way::outward;
  std::string_view count;  ///< A whole number that the wheel changes, if there is one.
};

/// What a command has to do with copies.
enum class Copying {
  none,
  duplicates,  ///< Repeating takes it together with the commands that place the copy.
  places,
  fills_clipboard,
  pastes,
};

/// What a command does while a clip is in use.
enum class Keying {
  none,            ///< If it changes a mesh, that is the rest shape, and the clip is left.
  shape,           ///< It only moves dots. It runs on the pose, which becomes a shape key.
  parts_or_shape,  ///< The same, but it keys whole objects by itself.
};

/// What a command makes of the groups and instances among the selected objects.
enum class Scope {
  selection,   ///< It takes them as they are.
  children,    ///< It takes their descendants too, unless it is given `children=no`.
  meshes,      ///< It takes the meshes that they hold or show, so it changes an instance's source.
  own_meshes,  ///< The same, but instances are made unique first.
};

/// How the window treats a command, where that is out of the ordinary.
struct CommandTraits {
  bool brings_model = false;     ///< The views fit the scene afterward.
  bool stands = false;           ///< It adds an object, which stands on the floor or on a face.
  bool grabs = false;            ///< Its key takes over from another transform with the mouse.
  bool makes_skeleton = false;   ///< The tool for joints is taken up afterward.
  bool has_own_control = false;  ///< A field or a click sets it, so no panel offers its arguments.
  bool makes_polygon = false;    ///< The color chart, if it opens next, colors that polygon.
  bool keeps_greeting = false;   ///< The welcome screen stays, as for all of File and Help.
  bool lists_recent = false;     ///< The recent files follow it in its menu.
  bool paints = false;           ///< It keeps painted faces in order by itself.
  bool writes_file = false;      ///< Its file is one to write, and not one to read.
  bool is_script = false;        ///< It runs other commands, each of which is validated by itself.
  Copying copying = Copying::none;
  Keying keying = Keying::none;
  Scope scope = Scope::selection;
  std::optional<Pull> pull;

  /// The command that its keys run instead, where there is one that suits the selection better.
  const Command* (*stand_in)(const Workspace&) = nullptr;

  /// What it would take out of the scene. If that is anything, the window shows it and asks first.
  Mesh (*doomed)(const Workspace&, const Arguments&) = nullptr;

  /// The objects that it cuts with, moved `by`. They stay on show afterward, to be dragged.
  Mesh (*cutter)(const Workspace&, const Arguments&) = nullptr;
};

/// One row of the table that menus, keys, forms, scripts and the reference page all come from.
struct Command {
  std::string id;
  std::string label;  ///< For menus and the history, in sentence case.
  std::string help;   ///< A sentence or two.
  std::string menu;   ///< "Modify", "Modify/Tidy", or empty for none. Menus keep the table's order.
  bool starts_group = false;      ///< A separator goes above it.
  std::vector<std::string> keys;  ///< "E", "Shift+E", "Ctrl+Shift+Z", "Keypad 8", "<".
  std::vector<Parameter> parameters;
  CommandTraits traits;

  /// Why it cannot run now, or empty. Called for every menu item drawn, so it must be quick.
  std::function<std::string(const Workspace&)> obstacle;

  // Exactly one of these three is set.
  std::function<void(Edit&)> edit;            ///< Changes the workspace.
  Revisit revisit = Revisit::none;            ///< Moves through the history.
  std::function<void(Workbench&)> in_window;  ///< Views, tools and dialogs: not for scripts.

  /// For a switch or one of a set: whether it is on.
  std::function<bool(const Workbench&)> checked;

  /// For a command that is in no table: the one that a line of text names in its place.
  std::function<Invocation(const Arguments&)> written_as;
};

using CommandTable = std::vector<Command>;

using CommandList = std::vector<std::reference_wrapper<const Command>>;

/// All that need no window: those that move through the history, and then the edits.
const CommandList& script_commands();

/// The one whose id is spelled most like this.
const Command& nearest_command(std::string_view id, const CommandList& among = script_commands());

/// Throws an Error that suggests the nearest id.
const Command& find_command(std::string_view id, const CommandList& among = script_commands());

/// A command with its arguments.
struct Invocation {
  const Command* command = nullptr;
  Arguments args;

  Invocation() = default;
  explicit Invocation(const Command& which);
  explicit Invocation(std::string_view id, Arguments given = {});

  Invocation with(const std::string& name, Value value) &&;
  bool operator==(const Invocation&) const = default;
};

/// Throws an Error that names the command's parameters.
const Parameter& find_parameter(const Command& command, std::string_view name);

/// With its defaults filled in. Throws an Error for a missing, unknown or bad argument.
Invocation completed(Invocation invocation);

}  // namespace ved
