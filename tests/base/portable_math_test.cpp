#include "ved/base/portable_math.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>
#include <random>

namespace ved::test {
namespace {

/// Over seeded arguments, `ours` is within half a step of the C library's long double result, and
/// a little for that one's own error.
template <class Ours, class Finer>
void expect_nearest_double(double from, double to, const Ours& ours, const Finer& finer) {
  if (std::numeric_limits<long double>::digits < 64) GTEST_SKIP() << "nothing finer to compare to";
  std::mt19937_64 random(1);
  std::uniform_real_distribution<double> any(from, to);
  for (int i = 0; i < 5000; ++i) {
    const double x = any(random);
    const double found = ours(x);
    const double step = std::nextafter(std::abs(found), HUGE_VAL) - std::abs(found);
    ASSERT_LE(std::abs(found - finer(x)), 0.52L * step) << "at " << x;
  }
}

TEST(PortableMath, EachGivesTheNearestDouble) {
  using Long = long double;
  expect_nearest_double(-3, 3, portable::sin, [](Long x) { return std::sin(x); });
  expect_nearest_double(-1.5, 1.5, portable::cos, [](Long x) { return std::cos(x); });
  expect_nearest_double(-1.5, 1.5, portable::tan, [](Long x) { return std::tan(x); });
  expect_nearest_double(-0.99, 0.99, portable::asin, [](Long x) { return std::asin(x); });
  expect_nearest_double(-0.99, 0.99, portable::acos, [](Long x) { return std::acos(x); });
  expect_nearest_double(-20, 20, portable::cbrt, [](Long x) { return std::cbrt(x); });
  expect_nearest_double(-50, 50, portable::exp2, [](Long x) { return std::exp2(x); });
  expect_nearest_double(0, 100, portable::log2, [](Long x) { return std::log2(x); });
  expect_nearest_double(0, 100, portable::log10, [](Long x) { return std::log10(x); });
  for (const double other : {-2.4, 0.7}) {
    expect_nearest_double(
        -9, 9, [=](double y) { return portable::atan2(y, other); },
        [=](Long y) { return std::atan2(y, Long{other}); });
    expect_nearest_double(
        -9, 9, [=](double x) { return portable::hypot(x, other); },
        [=](Long x) { return std::hypot(x, Long{other}); });
    expect_nearest_double(
        0.1, 9, [=](double x) { return portable::pow(x, other); },
        [=](Long x) { return std::pow(x, Long{other}); });
  }
}

TEST(PortableMath, AnglesGoRoundTheCircle) {
  for (int angle = -1000; angle <= 1000; ++angle) {
    EXPECT_NEAR(portable::sin(angle), std::sin(angle), 1e-15) << angle;
    EXPECT_NEAR(portable::cos(angle), std::cos(angle), 1e-15) << angle;
  }
}

TEST(PortableMath, WholeResultsAreExact) {
  double power = 1;
  for (int i = 0; i <= 22; ++i, power *= 10) {
    EXPECT_EQ(portable::pow(10, i), power);
    EXPECT_EQ(portable::pow(10, -i), 1 / power);
    EXPECT_EQ(portable::log10(power), i);
    EXPECT_EQ(portable::exp2(-i), 1.0 / (1 << i));
    EXPECT_EQ(portable::log2(1 << i), i);
    EXPECT_EQ(portable::cbrt(-i * i * i), -i);
    EXPECT_EQ(portable::hypot(3 * i, -4 * i), 5 * i);
  }
}

TEST(PortableMath, TheEndsOfEachRangeAreThoseOfC) {
  constexpr double pi = std::numbers::pi;
  EXPECT_EQ(portable::atan2(0, 0), 0);
  EXPECT_EQ(portable::atan2(-0.0, -1), -pi);
  EXPECT_EQ(portable::atan2(1, 0), pi / 2);
  EXPECT_EQ(portable::atan2(1e-320, 1e-320), pi / 4);
  EXPECT_EQ(portable::atan2(HUGE_VAL, 1), pi / 2);
  EXPECT_EQ(portable::asin(-1), -pi / 2);
  EXPECT_EQ(portable::acos(-1), pi);
  EXPECT_EQ(portable::acos(1), 0);
  EXPECT_EQ(portable::hypot(0x3p900, 0x4p900), 0x5p900);
  EXPECT_EQ(portable::pow(0, 1.5), 0);
  EXPECT_EQ(portable::pow(10, 400), HUGE_VAL);
  EXPECT_EQ(portable::pow(10, -HUGE_VAL), 0);
  EXPECT_EQ(portable::log2(0), -HUGE_VAL);
  EXPECT_TRUE(std::isnan(portable::acos(1.5)));
  EXPECT_TRUE(std::isnan(portable::log10(-1)));
  EXPECT_TRUE(std::isnan(portable::sin(HUGE_VAL)));
  EXPECT_LE(std::abs(portable::sin(1e300)), 1);
}

}  // namespace
}  // namespace ved::test
