#include "lua/libraries.hpp"

#include <lualib.h>

#include <algorithm>

#include "lua/code.hpp"
#include "lua/parameters.hpp"
#include "lua/values.hpp"

namespace ved::lua {
namespace {

constexpr const char* define_key = "ved.define";

/// Explains a field of `ved` that is not there.
int refuse_unknown_name(lua_State* state) {
  const std::string_view path = text_at(state, 1);
  const std::string missing = fmt::format("there is no ved.{:.60}", path);
  if (path == "model" || path == "write")
    fail("ved.{} is for exporters; use this file with 'ved export --template'", path);
  if (path.starts_with("get.")) throw Error(missing);
  const auto is_meant = [&](const Command& command) {
    return lua_name(command.id) == path || split(command.id, '.')[0] == path;
  };
  if (path == "get" || std::ranges::any_of(script_commands(), is_meant))
    fail("{} in an exporter, which sees only ved.model()", missing);
  fail("{}; did you mean ved.{}?", missing, lua_name(nearest_command(path).id));
}

}  // namespace

void open_libraries(Interpreter& lua, const Printer& print, Parameters& parameters) {
  lua_State* const state = lua.state();
  for (const luaL_Reg& library : {luaL_Reg{LUA_GNAME, luaopen_base},
                                  {LUA_COLIBNAME, luaopen_coroutine},
                                  {LUA_TABLIBNAME, luaopen_table},
                                  {LUA_STRLIBNAME, luaopen_string},
                                  {LUA_MATHLIBNAME, luaopen_math},
                                  {LUA_UTF8LIBNAME, luaopen_utf8}}) {
    luaL_requiref(state, library.name, library.func, 1);
    lua_pop(state, 1);
  }
  lua_newtable(state);
  add_math_functions(lua);
  add_key_order_functions(lua);
  add_pattern_functions(lua);
  lua.set_field("print", [print](lua_State* call) {
    print(text_at(call, 1));
    return 0;
  });
  lua.set_field("with_portable_powers", [](lua_State* call) {
    push_text(call, with_portable_powers(text_at(call, 1)));
    return 1;
  });
  lua.set_field("has_own_text", [](lua_State* call) {
    push_value(call, luaL_getmetafield(call, 1, "__tostring") != LUA_TNIL);
    return 1;
  });
  lua.set_field("refuse_unknown_name", refuse_unknown_name);
  lua.run_library("standard.lua");
  lua.run_library("ved.lua");
  lua_getfield(state, -1, "define");
  lua_setfield(state, LUA_REGISTRYINDEX, define_key);
  lua_getfield(state, -1, "Vector");
  lua_setfield(state, LUA_REGISTRYINDEX, vector_metatable);
  lua_pop(state, 1);
  define(lua, "parameter", [&parameters](lua_State* call) { return parameters.declare(call); });
  define(lua, "read", [&parameters](lua_State* call) { return parameters.read(call); });
}

void define(Interpreter& lua, std::string_view path, Interpreter::Function function) {
  lua_getfield(lua.state(), LUA_REGISTRYINDEX, define_key);
  push_text(lua.state(), path);
  lua.push(std::move(function));
  if (lua_pcall(lua.state(), 2, 0, 0) != LUA_OK)
    throw BrokenInvariant(lua_tostring(lua.state(), -1));
}

Printer printing_into(Notes& notes) {
  return [&notes](std::string_view line) {
    constexpr std::size_t most_lines = 100;
    if (notes.size() < most_lines) notes.push_back(fmt::format("{:.2000}", line));
  };
}

}  // namespace ved::lua
