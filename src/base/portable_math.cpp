// IEEE 754 fixes the result of +, -, *, / and the square root, and nothing else is rounded here.
// Each function brings its argument near zero and sums a Taylor series, with some 15 bits to spare.
// So the result is nearly always the nearest double, and exact where that is possible.

#include "ved/base/portable_math.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/double_double.hpp"

namespace ved::portable {
namespace {

using Wide = DoubleDouble;
template <std::size_t Count>
using Series = std::array<Wide, Count>;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr Wide right_angle{0x1.921fb54442d18p0, 0x1.1a62633145c07p-54};
constexpr Wide ln_2{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
constexpr Wide ln_10{0x1.26bb1bbb55516p1, -0x1.f48ad494ea3e9p-53};

/// 1/first!, 1/(first + step)!, and so on.
template <std::size_t Count>
constexpr Series<Count> over_factorials(int first, int step) {
  Series<Count> terms;
  Wide term = 1;
  int reached = 0;
  for (std::size_t i = 0; i < Count; ++i) {
    while (reached < first + step * static_cast<int>(i)) term = term / ++reached;
    terms[i] = term;
  }
  return terms;
}

template <std::size_t Count>
constexpr Series<Count> over_odd_numbers() {
  Series<Count> terms;
  for (std::size_t i = 0; i < Count; ++i) terms[i] = Wide(1) / (2.0 * static_cast<double>(i) + 1);
  return terms;
}

/// The terms after the first `large` are too small to need more than a double.
template <std::size_t Count>
constexpr Wide sum_of(const Series<Count>& terms, std::size_t large, Wide x) {
  double tail = 0;
  for (std::size_t i = Count; i > large; --i) tail = tail * x.high + terms[i - 1].high;
  Wide sum = tail;
  for (std::size_t i = large; i > 0; --i) sum = sum * x + terms[i - 1];
  return sum;
}

Wide root_of(Wide square) {
  const double root = std::sqrt(square.high);
  if (root == 0) return 0;
  return Wide::sum(root, (square - Wide::product(root, root)).high / (2 * root));
}

/// The sine of `angle` and so many right angles.
Wide sine_beyond(double angle, int quarters) {
  static constexpr auto sine = over_factorials<11>(1, 2);
  static constexpr auto cosine = over_factorials<11>(0, 2);
  if (!std::isfinite(angle)) return not_a_number;
  if (std::abs(angle) > 0x1p40) angle = std::fmod(angle, 4 * right_angle.high);
  const double turns = std::floor(angle / right_angle.high + 0.5);
  const Wide rest =
      angle - Wide::product(turns, right_angle.high) - Wide::product(turns, right_angle.low);
  const auto quarter = static_cast<long long>(turns) + quarters;
  const Wide square = -(rest * rest);
  const Wide value =
      (quarter & 1) != 0 ? sum_of(cosine, 4, square) : rest * sum_of(sine, 4, square);
  return (quarter & 2) != 0 ? -value : value;
}

/// Euler's series, which is slow but converges everywhere.
constexpr Wide tabled_arc_tangent(double x) {
  const Wide factor = Wide(x * x) / (1 + x * x);
  Wide term = Wide(x) / (1 + x * x);
  Wide sum = 0;
  for (int n = 1; n < 110; ++n) {
    sum = sum + term;
    term = term * factor * (2 * n) / (2 * n + 1);
  }
  return sum;
}

/// The angle of (x, y), where y is not negative and the longer of them is about 1.
double angle_of(Wide y, Wide x) {
  constexpr int steps = 16;
  static constexpr auto series = over_odd_numbers<8>();
  static constexpr auto table = [] {
    Series<steps + 1> angles;
    for (int i = 0; i <= steps; ++i) angles[i] = tabled_arc_tangent(1.0 * i / steps);
    return angles;
  }();
  const bool leftward = std::signbit(x.high);
  if (leftward) x = -x;
  const bool steep = y.high > x.high;
  if (steep) std::swap(x, y);
  const int step = static_cast<int>(std::floor(y.high / x.high * steps + 0.5));
  const double slope = 1.0 * step / steps;
  const Wide rest = (y - x * slope) / (x + y * slope);
  Wide angle = table[step] + rest * sum_of(series, 2, -(rest * rest));
  if (steep) angle = right_angle - angle;
  return (leftward ? right_angle * 2 - angle : angle).high;
}

Wide other_leg(double leg) { return root_of(Wide::sum(1, -leg) * Wide::sum(1, leg)); }

/// Of a positive and finite value.
Wide natural_log(double value) {
  static constexpr auto series = over_odd_numbers<15>();
  int exponent = 0;
  double fraction = std::frexp(value, &exponent);
  if (fraction < 0.7) {
    fraction *= 2;
    --exponent;
  }
  const Wide z = Wide(fraction - 1) / Wide::sum(fraction, 1);
  return ln_2 * exponent + z * 2 * sum_of(series, 5, z * z);
}

double logarithm(double value, Wide of_base) {
  if (value == 0) return -infinity;
  if (value < 0) return not_a_number;
  return std::isfinite(value) ? (natural_log(value) / of_base).high : value;
}

}  // namespace

double sin(double angle) { return angle == 0 ? angle : sine_beyond(angle, 0).high; }

double cos(double angle) { return sine_beyond(angle, 1).high; }

double tan(double angle) {
  return angle == 0 ? angle : (sine_beyond(angle, 0) / sine_beyond(angle, 1)).high;
}

double asin(double sine) {
  return std::abs(sine) <= 1 ? std::copysign(angle_of(std::abs(sine), other_leg(sine)), sine)
                             : not_a_number;
}

double acos(double cosine) {
  return std::abs(cosine) <= 1 ? angle_of(other_leg(cosine), cosine) : not_a_number;
}

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return not_a_number;
  if (y == 0) return std::copysign(std::signbit(x) ? 2 * right_angle.high : 0, y);
  if (std::isinf(x) || std::isinf(y)) {
    x = std::copysign(std::isinf(x) ? 1 : 0, x);
    y = std::copysign(std::isinf(y) ? 1 : 0, y);
  }
  int exponent = 0;
  std::frexp(std::max(std::abs(x), std::abs(y)), &exponent);
  return std::copysign(angle_of(std::ldexp(std::abs(y), -exponent), std::ldexp(x, -exponent)), y);
}

double hypot(double x, double y) {
  if (!std::isfinite(x) || !std::isfinite(y)) return std::abs(x) + std::abs(y);
  int exponent = 0;
  std::frexp(std::max(std::abs(x), std::abs(y)), &exponent);
  x = std::ldexp(x, -exponent);
  y = std::ldexp(y, -exponent);
  return std::ldexp(root_of(Wide::product(x, x) + Wide::product(y, y)).high, exponent);
}

// Colors are matched by cube roots, so this one takes the quicker way of Halley and Newton.
double cbrt(double value) {
  if (value == 0 || !std::isfinite(value)) return value;
  int exponent = 0;
  const double fraction = std::frexp(std::abs(value), &exponent);
  const int spare = (exponent % 3 + 3) % 3;
  const double cube = fraction * (1 << spare);
  double root = 0.65 + cube * (0.39 - 0.04 * cube);
  for (int step = 0; step < 2; ++step) {
    const double reached = root * root * root;
    root *= (reached + 2 * cube) / (2 * reached + cube);
  }
  root += (cube - Wide::product(root, root) * root).high / (3 * root * root);
  return std::copysign(std::ldexp(root, (exponent - spare) / 3), value);
}

double pow(double base, double exponent) {
  static constexpr auto series = over_factorials<18>(0, 1);
  if (exponent == 0 || base == 1) return 1;
  if (!(base >= 0) || std::isnan(exponent)) return not_a_number;
  const double extreme = (base > 1) == (exponent > 0) ? infinity : 0;
  if (base == 0 || base == infinity) return extreme;
  const Wide log = natural_log(base);
  if (std::abs(log.high * exponent) > 800) return extreme;
  const Wide power = log * exponent;
  const double doublings = std::floor(power.high / ln_2.high + 0.5);
  return std::ldexp(sum_of(series, 6, power - ln_2 * doublings).high, static_cast<int>(doublings));
}

double exp2(double exponent) { return pow(2, exponent); }

double log2(double value) { return logarithm(value, ln_2); }

double log10(double value) { return logarithm(value, ln_10); }

}  // namespace ved::portable
