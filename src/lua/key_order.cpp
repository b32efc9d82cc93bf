// Lua lists a table's keys in the order of their hashes, which changes from run to run. Here the
// order is: 1, 2, 3 and so on, other numbers, strings, booleans, and the rest as they were made.

#include <algorithm>

#include "lua/libraries.hpp"

namespace ved::lua {
namespace {

struct KeyRank {
  enum class Kind { position, number, text, flag, object };

  Kind kind = Kind::object;
  double number = 0;
  lua_Integer whole = 0;
  std::string_view text;

  auto operator<=>(const KeyRank&) const = default;  // NOLINT(modernize-use-nullptr)
};

KeyRank rank_of(lua_State* state, int index) {
  using Kind = KeyRank::Kind;
  switch (lua_type(state, index)) {
    case LUA_TNUMBER: {
      const lua_Integer whole = lua_tointeger(state, index);
      return {whole > 0 ? Kind::position : Kind::number, lua_tonumber(state, index), whole};
    }
    case LUA_TSTRING:
      return {.kind = Kind::text, .text = text_at(state, index)};
    case LUA_TBOOLEAN:
      return {.kind = Kind::flag, .whole = lua_toboolean(state, index)};
    default:
      return {.whole = static_cast<lua_Integer>(Interpreter::birth_of(state, index))};
  }
}

int first_key(lua_State* state) {
  luaL_checktype(state, 1, LUA_TTABLE);
  lua_settop(state, 1);
  if (lua_rawgeti(state, 1, 1) != LUA_TNIL) {
    lua_pushinteger(state, 1);
    return 1;
  }
  constexpr int least = 2;
  for (lua_pushnil(state); lua_next(state, 1) != 0; lua_pop(state, 1)) {
    if (lua_isnil(state, least) || rank_of(state, -2) < rank_of(state, least))
      lua_copy(state, -2, least);
  }
  return 1;
}

/// sorted_keys(table, key) lists `key` too, if it is given, though the table may have lost it.
int sorted_keys(lua_State* state, const Progress* progress) {
  constexpr int extra = 2;
  constexpr int found = 3;
  luaL_checktype(state, 1, LUA_TTABLE);
  lua_settop(state, extra);
  lua_newtable(state);
  std::vector<std::pair<KeyRank, lua_Integer>> ranks;
  const auto add = [&](int index) {
    ranks.emplace_back(rank_of(state, index), ranks.size() + 1);
    lua_pushvalue(state, index);
    lua_rawseti(state, found, ranks.back().second);
  };
  for (lua_pushnil(state); lua_next(state, 1) != 0; lua_pop(state, 1)) {
    stop_if_canceled(progress);
    if (lua_rawequal(state, -2, extra) == 0) add(-2);
  }
  if (!lua_isnil(state, extra)) add(extra);
  if (std::is_sorted(ranks.begin(), ranks.end())) return 1;
  std::sort(ranks.begin(), ranks.end(), checking(std::less(), progress));
  lua_createtable(state, static_cast<int>(ranks.size()), 0);
  lua_Integer count = 0;
  for (const auto& rank : ranks) {
    lua_rawgeti(state, found, rank.second);
    lua_rawseti(state, -2, ++count);
  }
  return 1;
}

}  // namespace

void add_key_order_functions(Interpreter& lua) {
  lua.set_field("first_key", first_key);
  lua.set_field("sorted_keys",
                [&lua](lua_State* call) { return sorted_keys(call, lua.progress()); });
}

}  // namespace ved::lua
