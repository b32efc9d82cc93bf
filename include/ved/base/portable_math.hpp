#pragma once

/// The functions of <cmath> whose last bit differs from one system or processor to the next. These
/// give the same everywhere, and so do the files that come from them. Angles are in radians.
namespace ved::portable {

/// Accurate to the last bit for angles up to a million.
double sin(double angle);
double cos(double angle);
double tan(double angle);

double asin(double sine);
double acos(double cosine);
double atan2(double y, double x);

double hypot(double x, double y);
double cbrt(double value);

/// Not a number if `base` is negative.
double pow(double base, double exponent);
double exp2(double exponent);
double log2(double value);
double log10(double value);

}  // namespace ved::portable
