#include "lua/script_run.hpp"

#include <algorithm>

#include "lua/code.hpp"
#include "lua/libraries.hpp"
#include "lua/values.hpp"
#include "ved/editor/mesh_command.hpp"

namespace ved::lua {
namespace {

/// For a script's own `ved.undo`.
constexpr std::size_t script_history_bytes = std::size_t{64} << 20;

const Parameter& parameter_called(const Command& command, std::string_view name) {
  for (const Parameter& parameter : command.parameters) {
    if (parameter.name == name) return parameter;
  }
  for (const Parameter& parameter : command.parameters) {
    if (lua_name(parameter.name) == name) return parameter;
  }
  return find_parameter(command, name);
}

/// From the table that is the call's one argument, but for the `others` among its fields.
Invocation invocation_at(lua_State* state, const Command& command,
                         std::initializer_list<std::string_view> others = {}) {
  const auto refuse = [&] {
    fail("ved.{0} takes one table of named values: ved.{0}{{{1}}}", lua_name(command.id),
         command.parameters.empty() ? "" : lua_name(command.parameters[0].name) + " = ...");
  };
  Invocation invocation(command);
  if (lua_gettop(state) == 0) return invocation;
  if (lua_gettop(state) > 1 || !lua_istable(state, 1)) refuse();
  for (lua_pushnil(state); lua_next(state, 1) != 0; lua_pop(state, 1)) {
    if (lua_type(state, -2) != LUA_TSTRING) refuse();
    const std::string_view name = text_at(state, -2);
    if (std::ranges::count(others, name) > 0) continue;
    const Parameter& parameter = parameter_called(command, name);
    invocation.args.values[parameter.name] = value_at(state, -1, parameter);
  }
  return invocation;
}

/// The commands of one run, on an editor of their own.
class CommandFunctions {
 public:
  CommandFunctions(Interpreter& lua, const Parameters& parameters, Edit& edit)
      : parameters_(parameters),
        edit_(edit),
        editor_(confined(edit.work), History(script_history_bytes)) {
    for (const Command& command : script_commands()) {
      define(lua, lua_name(command.id),
             [this, &command](lua_State* call) { return run(invocation_at(call, command)); });
    }
    define(lua, "add.mesh", [this](lua_State* call) { return add_mesh(call); });
    define(lua, "get.color_index", [this](lua_State* call) { return color_index(call); });
    define_document_functions(lua, editor_);
  }

  void finish() {
    for (const auto& [file, writing] : writings_)
      tell(evaluate(writing.work, writing.invocation, edit_.progress).notes);
    edit_.work = editor_.work();
    edit_.work.is_confined = false;
  }

 private:
  static Workspace confined(Workspace work) {
    work.is_confined = true;
    return work;
  }

  /// A loop would otherwise give the same note many times.
  void tell(const Notes& notes) {
    for (const std::string& note : notes) {
      if (std::ranges::count(edit_.notes, note) == 0) printing_into(edit_.notes)(note);
    }
  }

  int run(Invocation invocation) {
    const Command& command = *invocation.command;
    const FileUse use = command.traits.writes_file ? FileUse::write : FileUse::read;
    for (const Parameter& parameter : command.parameters) {
      if (parameter.type != ParameterType::path || !invocation.args.has(parameter.name)) continue;
      const std::string& file = invocation.args.text(parameter.name);
      parameters_.require_given(file, use);
      if (use == FileUse::read) continue;
      writings_[file] = {invocation, editor_.work()};
      return 0;
    }
    tell(editor_.run(std::move(invocation), Phase(edit_.progress)));
    editor_.forget_log();
    return 0;
  }

  int add_mesh(lua_State* state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    Invocation adding =
        completed(invocation_at(state, mesh_command_, {"dots", "polygons", "colors"}));
    const int color =
        adding.args.has("color") ? adding.args.integer("color") : editor_.work().color;
    mesh_ = mesh_at(state, 1, static_cast<ColorIndex>(color), edit_.progress);
    return run(std::move(adding));
  }

  int color_index(lua_State* state) {
    const Rgb rgb = std::get<Rgb>(value_at(state, 1, {"the color", ParameterType::rgb}));
    const Workspace& work = editor_.work();
    if (!work.scene.palette.find(rgb)) {
      const int in_use = work.color;
      run(Invocation("palette.add").with("rgb", rgb));
      run(Invocation("color.use").with("index", in_use));
    }
    lua_pushinteger(state, work.scene.palette.find(rgb).value_or(0));
    return 1;
  }

  const Parameters& parameters_;
  Edit& edit_;
  Editor editor_;
  Mesh mesh_;
  Command mesh_command_ = mesh_command(mesh_);
  std::map<std::string, Outcome> writings_;  ///< By file. They wait until the run has succeeded.
};

}  // namespace

void run_on_workspace(const Source& source, Parameters& parameters, const Printer& print,
                      Edit& edit) {
  Interpreter lua(edit.progress);
  open_libraries(lua, print ? print : printing_into(edit.notes), parameters);
  CommandFunctions commands(lua, parameters, edit);
  lua.run(source);
  parameters.require_all_used(source);
  commands.finish();
}

}  // namespace ved::lua
