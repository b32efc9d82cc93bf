#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "io/formats/fbx/fbx_objects.hpp"

namespace ved::io {

/// Turns a file's ticks into the seconds of one clip.
struct FbxClock {
  double ticks_per_second = 1;
  double start = 0;  ///< In ticks.

  double seconds_at(double ticks) const;
};

/// One number over time. The first and the last key hold before and after.
class FbxCurve {
 public:
  /// It has no keys.
  FbxCurve() = default;

  /// `clip` is for errors.
  FbxCurve(const FbxElement& element, const FbxFile& file, const FbxClock& clock,
           std::string_view clip);

  const std::vector<double>& times() const { return times_; }
  double at(double time) const;

  /// Whether the key before that time holds its value until the next.
  bool steps_at(double time) const;

  bool varies() const;

  /// Whether it has tangents of a kind that only 3ds Max and MotionBuilder can work out.
  bool is_approximate() const;

 private:
  /// How a key leads to the next. The weights are the handles' lengths, as shares of the time.
  struct Segment {
    std::uint32_t flags = 0;
    double start_slope = 0;
    double end_slope = 0;
    double start_weight = 1.0 / 3;
    double end_weight = 1.0 / 3;
  };

  void read_segments(const FbxElement& element, const FbxFile& file, std::string_view clip);
  double automatic_slope(std::size_t key) const;

  std::vector<double> times_;
  std::vector<double> values_;
  std::vector<Segment> segments_;  ///< One for each key.
};

}  // namespace ved::io
