#pragma once

#include <array>

#include "ved/render/camera.hpp"

/// Antialiasing: a picture is drawn `side` times as fine, and averaged.
namespace ved::render {

inline constexpr Rgb ground_shadow_color = Rgb::from_hex(0x0c0a1c);

inline Camera sampling_camera(Camera camera, int side) {
  camera.size = {camera.size.width * side, camera.size.height * side};
  camera.focal *= side;
  return camera;
}

/// The mean of a square of samples. Colors count by their alpha, so a transparent background leaves
/// no fringe.
inline Pixel mean_of_samples(const Image& samples, int left, int top, int side) {
  std::array<std::uint32_t, 3> sums{};
  std::uint32_t alpha = 0;
  for (int y = top; y < top + side; ++y) {
    for (int x = left; x < left + side; ++x) {
      const Pixel sample = samples.at(x, y);
      for (int i = 0; i < 3; ++i) sums[i] += (sample >> (8 * i) & 255) * alpha_of(sample);
      alpha += alpha_of(sample);
    }
  }
  if (alpha == 0) return samples.at(left, top);
  const std::uint32_t count = side * side;
  Pixel mean = (alpha + count / 2) / count << 24;
  for (int i = 0; i < 3; ++i) mean |= (sums[i] + alpha / 2) / alpha << (8 * i);
  return mean;
}

}  // namespace ved::render
