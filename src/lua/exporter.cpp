#include "ved/lua/exporter.hpp"

#include <algorithm>

#include "lua/code.hpp"
#include "lua/libraries.hpp"
#include "lua/parameters.hpp"
#include "lua/values.hpp"

namespace ved::lua {
namespace {

constexpr const char* row_metatable = "ved.Row";

/// The model, or an item of one of its lists. Its fields are worked out when they are read.
struct Row {
  TemplateRecord fields;
  std::size_t index = 0;
  std::size_t count = 0;  ///< Of its list. Zero for the model.
};

void push_row(lua_State* state, Row row) {
  new (lua_newuserdatauv(state, sizeof(Row), 1)) Row(std::move(row));
  luaL_setmetatable(state, row_metatable);
}

Row& row_at(lua_State* state) {
  return *static_cast<Row*>(luaL_checkudata(state, 1, row_metatable));
}

int destroy_row(lua_State* state) {
  row_at(state).~Row();
  return 0;
}

std::optional<TemplateValue> field_of(const Row& row, std::string_view name) {
  if (row.count > 0) {
    if (name == "index") return {{TemplateNumber{static_cast<std::int64_t>(row.index)}}};
    if (name == "first") return {{row.index == 0}};
    if (name == "last") return {{row.index + 1 == row.count}};
  }
  return row.fields(name);
}

/// A long list stays with its row, so that `model.dots[i]` in a loop does not make it each time.
void push_rows(lua_State* state, const TemplateList& list, const char* name,
               const Progress* progress) {
  push_list(state, list.size, [&](std::size_t i) {
    stop_if_canceled(progress);
    push_row(state, {list.item(i), i, list.size});
  });
  constexpr std::size_t short_list = 16;
  if (row_at(state).count > 0 && list.size <= short_list) return;
  if (lua_getiuservalue(state, 1, 1) != LUA_TTABLE) {
    lua_pop(state, 1);
    lua_newtable(state);
  }
  lua_pushvalue(state, -2);
  lua_setfield(state, -2, name);
  lua_setiuservalue(state, 1, 1);
}

int index_row(lua_State* state, const Progress* progress) {
  const char* const name = luaL_checkstring(state, 2);
  if (lua_getiuservalue(state, 1, 1) == LUA_TTABLE && lua_getfield(state, -1, name) != LUA_TNIL)
    return 1;
  const std::optional<TemplateValue> value = field_of(row_at(state), name);
  if (!value) fail("there is no field '{:.60}' here", name);
  if (const auto* flag = std::get_if<bool>(&value->content)) {
    push_value(state, *flag);
  } else if (const auto* number = std::get_if<TemplateNumber>(&value->content)) {
    lua_pushinteger(state, number->value);
  } else if (const auto* text = std::get_if<std::string>(&value->content)) {
    push_text(state, *text);
  } else {
    push_rows(state, std::get<TemplateList>(value->content), name, progress);
  }
  return 1;
}

void define_rows(Interpreter& lua) {
  lua_State* const state = lua.state();
  luaL_newmetatable(state, row_metatable);
  lua.set_field("__index", [&lua](lua_State* call) { return index_row(call, lua.progress()); });
  // It must also run after a cancel, which ends all other functions.
  lua_pushcfunction(state, destroy_row);
  lua_setfield(state, -2, "__gc");
  set_value(state, "__metatable", false);
  lua_pop(state, 1);
}

void define_write(Interpreter& lua, std::string& bytes) {
  define(lua, "write", [&bytes](lua_State* call) {
    for (int i = 1; i <= lua_gettop(call); ++i) {
      const std::string_view text = text_at(call, i);
      if (text.size() > max_memory_bytes - bytes.size())
        fail("an exporter can write at most {} MiB", with_commas(max_memory_bytes >> 20));
      bytes += text;
    }
    return 0;
  });
}

void read_settings(lua_State* state, ExportSettings& settings) {
  if (lua_isnoneornil(state, 1)) return;
  luaL_checktype(state, 1, LUA_TTABLE);
  TypedValues texts;
  for (lua_pushnil(state); lua_next(state, 1) != 0; lua_pop(state, 1)) {
    if (lua_type(state, -2) != LUA_TSTRING) fail("ved.model takes a table of named settings");
    const Parameter as_text{std::string(text_at(state, -2)), ParameterType::text};
    texts[lua_name(as_text.name)] = typed_text(value_at(state, -1, as_text));
  }
  for (const ExportSetting& setting : export_setting_table()) {
    if (setting.name == "template") continue;
    if (const auto text = texts.extract(lua_name(setting.name)))
      setting.set(settings, text.mapped());
  }
  if (!texts.empty()) fail("there is no export setting '{:.60}'", texts.begin()->first);
}

/// Ends the run that only looks for the settings.
struct SettingsFound : std::exception {};

}  // namespace

void Exporter::apply_own_settings(ExportSettings& settings, Progress* progress) const try {
  Parameters parameters(given, Unsuited::refused);
  std::string unused;
  Interpreter lua(progress);
  open_libraries(
      lua, [](std::string_view) {}, parameters);
  define_write(lua, unused);
  define(lua, "model", [&](lua_State* call) -> int {
    read_settings(call, settings);
    throw SettingsFound();
  });
  lua.run(source);
} catch (const SettingsFound&) {
}

Exported Exporter::run(const Scene& scene, const ExportSettings& settings, const Path& file,
                       Progress* progress) const {
  Notes printed;
  Parameters parameters(given, Unsuited::refused);
  Template layout = template_from(source.name, source.text);
  layout.run = [&](const TemplateRecord& fields, Progress* filling) {
    std::string bytes;
    Interpreter lua(filling);
    open_libraries(lua, print ? print : printing_into(printed), parameters);
    define_rows(lua);
    define_write(lua, bytes);
    define(lua, "model", [&](lua_State* call) {
      push_row(call, {fields});
      return 1;
    });
    const std::string returned = lua.run(source);
    parameters.require_all_used(source);
    if (bytes.empty() && returned.empty()) fail("{} wrote nothing; use ved.write", source.name);
    bytes += returned;
    return bytes;
  };
  Exported exported = export_scene(scene, settings, file, layout, progress);
  exported.notes.insert(exported.notes.end(), printed.begin(), printed.end());
  for (const Parameter& parameter : parameters.declared()) {
    if (parameter.type == ParameterType::path)
      exported.files_read.emplace_back(parameters.values().text(parameter.name));
  }
  return exported;
}

}  // namespace ved::lua
