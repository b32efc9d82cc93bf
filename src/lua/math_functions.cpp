// The system's sines, powers and random numbers differ from one system to the next. These do not.

#include <bit>
#include <cmath>
#include <memory>
#include <numbers>

#include "lua/libraries.hpp"
#include "ved/base/portable_math.hpp"

namespace ved::lua {
namespace {

constexpr std::uint64_t golden_step = 0x9e3779b97f4a7c15;

/// The output function of SplitMix64.
std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

int give_number(lua_State* state, double number) {
  lua_pushnumber(state, number);
  return 1;
}

double power(double base, double exponent) {
  if (exponent == 2) return base * base;
  const bool is_whole = std::floor(exponent) == exponent;
  if (!std::signbit(base) || (!is_whole && base != 0)) return portable::pow(base, exponent);
  const double size = portable::pow(-base, exponent);
  return std::abs(std::fmod(exponent, 2)) == 1 ? -size : size;
}

double exponential(double exponent) {
  // How far e lies above the nearest double, as a share of it.
  constexpr double error_of_e = 5.318237706605891e-17;
  const double near = portable::pow(std::numbers::e, exponent);
  return std::isfinite(near) && near > 0 ? near + near * (exponent * error_of_e) : near;
}

int logarithm(lua_State* state) {
  const double value = luaL_checknumber(state, 1);
  if (lua_isnoneornil(state, 2))
    return give_number(state, portable::log2(value) * std::numbers::ln2);
  const double base = luaL_checknumber(state, 2);
  return give_number(
      state, base == 10 ? portable::log10(value) : portable::log2(value) / portable::log2(base));
}

/// Both halves of `a ^ false ^ b`. The first keeps `b`, and gives true in its place.
int raise_to_power(lua_State* state, double& exponent) {
  const bool is_first_half = lua_isboolean(state, 1) && lua_toboolean(state, 1) == 0;
  const int operand = is_first_half ? 2 : 1;
  int is_number = 0;
  const double number = lua_tonumberx(state, operand, &is_number);
  if (is_number == 0)
    fail("attempt to perform arithmetic on a {} value", luaL_typename(state, operand));
  if (!is_first_half) return give_number(state, power(number, exponent));
  exponent = number;
  lua_pushboolean(state, 1);
  return 1;
}

int draw_random(lua_State* state, std::uint64_t& counter) {
  const std::uint64_t bits = scrambled(counter += golden_step);
  const int count = lua_gettop(state);
  if (count == 0) return give_number(state, static_cast<double>(bits >> 11) * 0x1p-53);
  const lua_Integer low = count == 1 ? 1 : luaL_checkinteger(state, 1);
  const lua_Integer high = luaL_checkinteger(state, count == 1 ? 1 : 2);
  // math.random(0) is any integer.
  luaL_argcheck(state, low <= high || (count == 1 && high == 0), count, "interval is empty");
  const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
  lua_pushinteger(state, static_cast<lua_Integer>(low + (span == 0 ? bits : bits % span)));
  return 1;
}

/// 7 and 7.0 are the same seed.
std::uint64_t seed_at(lua_State* state, int index) {
  const double number = luaL_optnumber(state, index, 0);
  int is_whole = 0;
  const lua_Integer whole = lua_tointegerx(state, index, &is_whole);
  return scrambled(is_whole != 0 ? static_cast<std::uint64_t>(whole)
                                 : std::bit_cast<std::uint64_t>(number));
}

/// Perlin's gradient noise. Each point of the whole-number lattice gets a slope, toward one of a
/// cube's twelve edges, and the eight around a place are blended.
double gradient_noise(const Vec3& place, std::uint64_t seed) {
  const Vec3 cell = glm::floor(place);
  const Vec3 inside = place - cell;
  const Vec3 blend = inside * inside * inside * (inside * (inside * 6.0 - 15.0) + 10.0);
  double sum = 0;
  for (int corner = 0; corner < 8; ++corner) {
    std::uint64_t bits = seed;
    double weight = 1;
    Vec3 offset = inside;
    for (int axis = 0; axis < 3; ++axis) {
      const int side = corner >> axis & 1;
      bits = scrambled(bits + golden_step + static_cast<std::int64_t>(cell[axis] + side));
      weight *= side == 1 ? blend[axis] : 1 - blend[axis];
      offset[axis] -= side;
    }
    const auto axis = static_cast<int>((bits >> 2) % 3);
    const double one = offset[axis];
    const double other = offset[(axis + 1) % 3];
    sum += weight * (((bits & 1) != 0 ? one : -one) + ((bits & 2) != 0 ? other : -other));
  }
  return glm::clamp(sum, -1.0, 1.0);
}

int give_noise(lua_State* state) {
  const Vec3 place{luaL_checknumber(state, 1), luaL_optnumber(state, 2, 0),
                   luaL_optnumber(state, 3, 0)};
  if (!within_limits(place)) fail("noise needs coordinates up to {:g}", max_coordinate);
  return give_number(state, gradient_noise(place, seed_at(state, 4)));
}

}  // namespace

void add_math_functions(Interpreter& lua) {
  lua.set_field("noise", give_noise);

  lua_State* const state = lua.state();
  lua_getglobal(state, "math");
  using Unary = std::pair<const char*, double (*)(double)>;
  for (const Unary& unary : {Unary{"sin", portable::sin},
                             {"cos", portable::cos},
                             {"tan", portable::tan},
                             {"asin", portable::asin},
                             {"acos", portable::acos},
                             {"exp", exponential}}) {
    lua.set_field(unary.first, [function = unary.second](lua_State* call) {
      return give_number(call, function(luaL_checknumber(call, 1)));
    });
  }
  lua.set_field("atan", [](lua_State* call) {
    const double y = luaL_checknumber(call, 1);
    return give_number(call, portable::atan2(y, luaL_optnumber(call, 2, 1)));
  });
  lua.set_field("log", logarithm);
  const auto counter = std::make_shared<std::uint64_t>(0);
  lua.set_field("random", [counter](lua_State* call) { return draw_random(call, *counter); });
  lua.set_field("randomseed", [counter](lua_State* call) {
    *counter = seed_at(call, 1) + seed_at(call, 2) * golden_step;
    return 0;
  });

  lua_pushboolean(state, 0);
  lua_newtable(state);
  lua.set_field("__pow", [exponent = 0.0](lua_State* call) mutable {
    return raise_to_power(call, exponent);
  });
  lua_pushboolean(state, 0);
  lua_setfield(state, -2, "__metatable");
  lua_setmetatable(state, -2);
  lua_pop(state, 2);
}

}  // namespace ved::lua
