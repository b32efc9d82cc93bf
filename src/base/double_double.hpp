#pragma once

namespace ved {

/// A number of about 106 bits, as the sum of two doubles. See Dekker, "A floating-point technique
/// for extending the available precision" (1971). It relies on each operation being rounded alone.
struct DoubleDouble {
  double high = 0;  ///< The nearest double.
  double low = 0;

  constexpr DoubleDouble(double nearest = 0, double rest = 0) : high(nearest), low(rest) {}

  static constexpr DoubleDouble sum(double a, double b) {
    const double rounded = a + b;
    const double from_b = rounded - a;
    return {rounded, (a - (rounded - from_b)) + (b - from_b)};
  }

  static constexpr DoubleDouble product(double a, double b) {
    const auto upper_half = [](double value) {
      const double spread = value * (0x1p27 + 1);
      return spread - (spread - value);
    };
    const double a1 = upper_half(a);
    const double b1 = upper_half(b);
    const double a2 = a - a1;
    const double b2 = b - b1;
    return {a * b, a1 * b1 - a * b + a1 * b2 + a2 * b1 + a2 * b2};
  }

  constexpr DoubleDouble operator-() const { return {-high, -low}; }

  friend constexpr DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
    const DoubleDouble highs = sum(a.high, b.high);
    return sum(highs.high, highs.low + (a.low + b.low));
  }
  friend constexpr DoubleDouble operator-(DoubleDouble a, DoubleDouble b) { return a + -b; }

  friend constexpr DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
    const DoubleDouble highs = product(a.high, b.high);
    return sum(highs.high, highs.low + (a.high * b.low + a.low * b.high));
  }

  friend constexpr DoubleDouble operator/(DoubleDouble a, DoubleDouble b) {
    const double first = a.high / b.high;
    return sum(first, (a - b * first).high / b.high);
  }
};

}  // namespace ved
