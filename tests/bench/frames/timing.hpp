#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

#include "ved/render/shot.hpp"

namespace ved::bench {

inline constexpr Size full_hd{1920, 1080};

template <class Work>
double time_ms(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

inline double median_of(std::vector<double> times) {
  std::sort(times.begin(), times.end());
  return (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
}

/// The median of what `measure(camera)` returns over one turn about y, after a frame to warm up.
template <class Measure>
double median_over_turn(int frames, const Measure& measure) {
  const Camera start = classic_camera(full_hd);
  measure(start);
  std::vector<double> times(frames);
  for (int i = 0; i < frames; ++i) times[i] = measure(turned(start, 360.0 * i / frames));
  return median_of(times);
}

}  // namespace ved::bench
