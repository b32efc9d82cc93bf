#pragma once

#include "ved/base/rgb.hpp"
#include "ved/geometry/math.hpp"

namespace ved {

/// From channels of 0 to 1. Others are clamped, and NaN is 0.
Rgb to_rgb(const Vec3& channels);
Vec3 to_channels(Rgb color);

/// Between sRGB channels and amounts of light.
Vec3 to_linear(const Vec3& channels);
Vec3 from_linear(const Vec3& light);

/// How unlike two colors look, on no particular scale.
int color_distance(Rgb first, Rgb second);

/// In Ottosson's Oklab, equal distances look about equally unlike. Black to white is 1.
Vec3 to_oklab(Rgb color);
Rgb from_oklab(const Vec3& color);

}  // namespace ved
