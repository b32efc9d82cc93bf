#include "lua/values.hpp"

#include <utility>

namespace ved::lua {
namespace {

std::optional<std::uint32_t> element_number_at(lua_State* state, int index) {
  const auto whole = whole_at(state, index);
  if (!whole || *whole < 0 || *whole >= static_cast<lua_Integer>(max_dots)) return std::nullopt;
  return static_cast<std::uint32_t>(*whole);
}

/// Nothing unless it is a list of which `item_at` can read every item.
template <class Item>
std::optional<std::vector<Item>> list_at(lua_State* state, int index,
                                         std::optional<Item> (*item_at)(lua_State*, int)) {
  if (!lua_istable(state, index)) return std::nullopt;
  std::vector<Item> items;
  for (lua_Unsigned i = 1, count = lua_rawlen(state, index); i <= count; ++i) {
    lua_rawgeti(state, index, static_cast<lua_Integer>(i));
    const std::optional<Item> item = item_at(state, lua_gettop(state));
    lua_pop(state, 1);
    if (!item) return std::nullopt;
    items.push_back(*item);
  }
  return items;
}

std::optional<Edge> edge_at(lua_State* state, int index) {
  const auto ends = list_at(state, index, element_number_at);
  if (!ends || ends->size() != 2) return std::nullopt;
  return Edge::between(DotId(ends->front()), DotId(ends->back()));
}

std::optional<Value> number_as(ParameterType type, lua_State* state, int index) {
  const double number = lua_tonumber(state, index);
  const auto whole = whole_at(state, index);
  switch (type) {
    case ParameterType::integer:
    case ParameterType::color:
      if (whole && std::in_range<int>(*whole)) return static_cast<int>(*whole);
      return std::nullopt;
    case ParameterType::number:
    case ParameterType::length:
      return number;
    case ParameterType::factors:
    case ParameterType::sizes:
      return Vec3(number);
    case ParameterType::rgb:
      if (whole && *whole >= 0 && *whole <= 0xffffff) return Rgb::from_hex(*whole);
      return std::nullopt;
    case ParameterType::ids:
      if (const auto id = element_number_at(state, index)) return Numbers{*id};
      return std::nullopt;
    case ParameterType::choice:
    case ParameterType::text:
      return to_text(number);
    default:
      return std::nullopt;
  }
}

std::optional<Value> table_as(ParameterType type, lua_State* state, int index) {
  switch (type) {
    case ParameterType::vector:
    case ParameterType::factors:
    case ParameterType::sizes:
      return point_at(state, index);
    case ParameterType::ids:
      return list_at(state, index, element_number_at);
    case ParameterType::edges:
      return list_at(state, index, edge_at);
    case ParameterType::points:
      if (lua_rawlen(state, index) == 0) return std::nullopt;
      return list_at(state, index, point_at);
    default:
      return std::nullopt;
  }
}

std::string_view lua_form_of(ParameterType type) {
  switch (type) {
    case ParameterType::flag:
      return "true or false";
    case ParameterType::integer:
    case ParameterType::color:
      return "a whole number";
    case ParameterType::number:
    case ParameterType::length:
      return "a number";
    case ParameterType::vector:
      return "a point such as {0, 10, 0}";
    case ParameterType::factors:
    case ParameterType::sizes:
      return "one number, or three such as {1, 2, 1}";
    case ParameterType::rgb:
      return "a color such as \"ff8000\"";
    case ParameterType::ids:
      return "a list of numbers from 0, such as {0, 1, 5}";
    case ParameterType::edges:
      return "a list of dot pairs such as {{0, 1}, {1, 2}}";
    case ParameterType::points:
      return "a list of points such as {{0, 0, 0}, {10, 0, 0}}";
    default:
      return "a string";
  }
}

struct ValuePusher {
  lua_State* state;

  void operator()(bool flag) const { lua_pushboolean(state, flag ? 1 : 0); }
  void operator()(int number) const { lua_pushinteger(state, number); }
  void operator()(std::uint32_t number) const { lua_pushinteger(state, number); }
  void operator()(double number) const { lua_pushnumber(state, number); }
  void operator()(const std::string& text) const { push_text(state, text); }
  void operator()(Rgb color) const { push_text(state, to_text(color)); }
  void operator()(Edge edge) const { (*this)(Numbers{edge.a, edge.b}); }

  void operator()(const Vec3& point) const {
    lua_createtable(state, 3, 0);
    for (int axis = 0; axis < 3; ++axis) {
      lua_pushnumber(state, point[axis]);
      lua_rawseti(state, -2, axis + 1);
    }
    luaL_setmetatable(state, vector_metatable);
  }

  template <class Item>
  void operator()(const std::vector<Item>& items) const {
    push_list(state, items.size(), [&](std::size_t i) { (*this)(items[i]); });
  }
};

}  // namespace

std::optional<Vec3> point_at(lua_State* state, int index) {
  if (!lua_istable(state, index)) return std::nullopt;
  index = lua_absindex(state, index);
  const lua_Unsigned length = lua_rawlen(state, index);
  if (length != 0 && length != 3) return std::nullopt;
  Vec3 point;
  bool has_numbers = true;
  for (int axis = 0; axis < 3; ++axis) {
    const int type = length == 3 ? lua_rawgeti(state, index, axis + 1)
                                 : lua_getfield(state, index, axis_names[axis].data());
    has_numbers = has_numbers && type == LUA_TNUMBER;
    point[axis] = lua_tonumber(state, -1);
  }
  lua_pop(state, 3);
  return has_numbers ? std::optional(point) : std::nullopt;
}

std::optional<lua_Integer> whole_at(lua_State* state, int index) {
  int is_whole = 0;
  const lua_Integer whole = lua_tointegerx(state, index, &is_whole);
  return is_whole != 0 ? std::optional(whole) : std::nullopt;
}

Value value_at(lua_State* state, int index, const Parameter& parameter) {
  index = lua_absindex(state, index);
  const int type = lua_type(state, index);
  if (type == LUA_TSTRING) return parse_value(parameter, text_at(state, index));
  std::optional<Value> value;
  if (type == LUA_TBOOLEAN && parameter.type == ParameterType::flag)
    value = lua_toboolean(state, index) != 0;
  if (type == LUA_TNUMBER) value = number_as(parameter.type, state, index);
  if (type == LUA_TTABLE) value = table_as(parameter.type, state, index);
  if (value) return std::move(*value);
  fail("{} must be {}, not {}", parameter.name, lua_form_of(parameter.type),
       type == LUA_TNUMBER ? to_text(lua_tonumber(state, index))
                           : fmt::format("this {}", luaL_typename(state, index)));
}

void push_value(lua_State* state, const Value& value) { std::visit(ValuePusher{state}, value); }

void set_value(lua_State* state, const char* name, const Value& value) {
  push_value(state, value);
  lua_setfield(state, -2, name);
}

void push_list(lua_State* state, std::size_t count,
               const std::function<void(std::size_t)>& push_item) {
  lua_createtable(state, static_cast<int>(count), 0);
  for (std::size_t i = 0; i < count; ++i) {
    push_item(i);
    lua_rawseti(state, -2, static_cast<lua_Integer>(i) + 1);
  }
}

}  // namespace ved::lua
