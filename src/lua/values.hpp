#pragma once

#include "lua/interpreter.hpp"
#include "ved/model/mesh.hpp"

/// Between Lua's values and ved's.
namespace ved::lua {

/// The registry's key for what makes a table a `ved.vector`.
inline constexpr const char* vector_metatable = "ved.Vector";

/// From `{1, 2, 3}` or `{x = 1, y = 2, z = 3}`.
std::optional<Vec3> point_at(lua_State* state, int index);

/// From a number without a fraction, such as 3 or 3.0.
std::optional<lua_Integer> whole_at(lua_State* state, int index);

/// A string is read as it would be in a plain script. Throws an Error that says what the parameter
/// takes.
Value value_at(lua_State* state, int index, const Parameter& parameter);

void push_value(lua_State* state, const Value& value);

/// Makes it a field of the table on top of the stack.
void set_value(lua_State* state, const char* name, const Value& value);

/// Pushes a list, whose items `push_item` pushes.
void push_list(lua_State* state, std::size_t count,
               const std::function<void(std::size_t)>& push_item);

/// The fields `dots`, `polygons` and `colors` of a table. Throws an Error that names a bad item.
Mesh mesh_at(lua_State* state, int index, ColorIndex usual_color, const Progress* progress);

/// In the same form.
void push_mesh(lua_State* state, const Mesh& mesh);

}  // namespace ved::lua
