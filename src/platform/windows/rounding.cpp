// These stand in for MinGW's, which round the number just below a half up to 1. That number is no
// rarity: it is the sine of 30 degrees.

#include <cmath>

extern "C" {

double round(double value) {
  const double whole = std::trunc(value);
  return std::abs(value - whole) >= 0.5 ? whole + std::copysign(1.0, value) : whole;
}

float roundf(float value) { return static_cast<float>(round(double{value})); }

long lround(double value) { return static_cast<long>(round(value)); }

long lroundf(float value) { return static_cast<long>(round(double{value})); }

long long llround(double value) { return static_cast<long long>(round(value)); }
}
