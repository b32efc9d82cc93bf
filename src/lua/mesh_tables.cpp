// A mesh as Lua lists. A polygon gives places in the list of dots, which start at 1.

#include "lua/values.hpp"
#include "ved/model/mesh_builder.hpp"

namespace ved::lua {
namespace {

/// Pushes the field, and returns its length. It is 0 if there is none.
std::size_t push_list_field(lua_State* state, int index, const char* name) {
  const int type = lua_getfield(state, index, name);
  if (type != LUA_TTABLE && type != LUA_TNIL) fail("{} must be a list", name);
  return lua_rawlen(state, -1);
}

void read_dots(lua_State* state, int list, std::size_t count, MeshBuilder& mesh) {
  for (std::size_t place = 1; place <= count; ++place) {
    lua_rawgeti(state, list, static_cast<lua_Integer>(place));
    const std::optional<Vec3> point = point_at(state, list + 3);
    if (!point || !within_limits(*point))
      fail("dots[{}] must be three numbers up to {:g}", place, max_coordinate);
    mesh.add_dot(*point);
    lua_pop(state, 1);
  }
}

void read_corners(lua_State* state, int list, std::size_t place, MeshBuilder& mesh) {
  const bool is_table = lua_rawgeti(state, list, static_cast<lua_Integer>(place)) == LUA_TTABLE;
  const std::size_t count = is_table ? lua_rawlen(state, -1) : 0;
  if (count == 0) fail("polygons[{}] must be a list of places in dots", place);
  if (count > max_corners - mesh.corners.size()) require_within_limits({0, 0, max_corners + 1});
  for (std::size_t corner = 1; corner <= count; ++corner) {
    lua_rawgeti(state, -1, static_cast<lua_Integer>(corner));
    const lua_Integer dot = lua_tointeger(state, -1);
    if (dot < 1 || dot > std::ssize(mesh.dots))
      fail("polygons[{}][{}] must be a place in dots, from 1 to {}", place, corner,
           mesh.dots.size());
    mesh.corners.emplace_back(dot - 1);
    lua_pop(state, 1);
  }
  lua_pop(state, 1);
}

ColorIndex read_color(lua_State* state, int list, std::size_t place) {
  lua_rawgeti(state, list, static_cast<lua_Integer>(place));
  const auto color = whole_at(state, -1);
  if (!color || !std::in_range<ColorIndex>(*color))
    fail("colors[{}] must be a place in the palette; ved.get.color_index gives one", place);
  lua_pop(state, 1);
  return static_cast<ColorIndex>(*color);
}

}  // namespace

Mesh mesh_at(lua_State* state, int index, ColorIndex usual_color, const Progress* progress) {
  const int dots = lua_gettop(state) + 1;
  const std::size_t dot_count = push_list_field(state, index, "dots");
  const std::size_t polygon_count = push_list_field(state, index, "polygons");
  const std::size_t color_count = push_list_field(state, index, "colors");
  if (dot_count == 0) fail("a mesh needs a list of dots, which starts at 1");
  if (color_count != 0 && color_count != polygon_count)
    fail("there are {} but {}", counted(polygon_count, "polygon"), counted(color_count, "color"));
  require_within_limits({dot_count, polygon_count});

  MeshBuilder mesh;
  mesh.reserve({dot_count, polygon_count, 4 * polygon_count});
  read_dots(state, dots, dot_count, mesh);
  for (std::size_t place = 1; place <= polygon_count; ++place) {
    stop_if_canceled(progress);
    read_corners(state, dots + 1, place, mesh);
    mesh.close_polygon({color_count == 0 ? usual_color : read_color(state, dots + 2, place)});
  }
  lua_pop(state, 3);
  return mesh.finish();
}

void push_mesh(lua_State* state, const Mesh& mesh) {
  lua_createtable(state, 0, 3);
  push_list(state, mesh.dot_count(), [&](std::size_t dot) { push_value(state, mesh.dots[dot]); });
  lua_setfield(state, -2, "dots");
  push_list(state, mesh.polygon_count(), [&](std::size_t polygon) {
    const auto corners = mesh.polygon(PolygonId(polygon));
    push_list(state, corners.size(),
              [&](std::size_t i) { lua_pushinteger(state, corners[i] + 1); });
  });
  lua_setfield(state, -2, "polygons");
  push_list(state, mesh.polygon_count(),
            [&](std::size_t polygon) { lua_pushinteger(state, mesh.styles[polygon].color); });
  lua_setfield(state, -2, "colors");
}

}  // namespace ved::lua
