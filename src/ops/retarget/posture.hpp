#pragma once

#include <algorithm>
#include <cmath>

#include "ops/retarget/puppet.hpp"
#include "ved/ops/retarget.hpp"

/// The built-in clips, told in a way that suits any proportions. Lengths are in leg lengths. Angles
/// are degrees about x, y and z, so they lean forward, turn to the left and lean to the right.
namespace ved::ops::retarget {

struct Posture {
  struct Foot {
    double forward = 0;  ///< From its place at rest.
    double lift = 0;
    double pitch = 0;  ///< Onto the toe, or if negative onto the heel.
  };

  struct Arm {
    double swing = 0;   ///< Forward, from hanging.
    double elbow = 0;   ///< Bent.
    double spread = 0;  ///< Away from the body.
  };

  Vec3 shift{0};
  Vec3 hips{0};
  Vec3 chest{0};
  Vec3 head{0};
  std::array<Foot, limb_count> feet{};
  std::array<Arm, 2> arms{};
  double narrowing = 0;        ///< At 1, the feet are right under the hips.
  std::array<Vec3, 3> tail{};  ///< From its root to its tip.
};

struct Choreography {
  double seconds = 1;
  bool loops = true;
  int steps = 12;                              ///< Keys lie only on so many even steps.
  double allowed_degrees = 0.5;                ///< A key that changes less is left out.
  Posture (*posture)(double phase) = nullptr;  ///< From 0 to 1.
};

Choreography biped_choreography(BuiltInClip which);
Choreography quadruped_choreography(BuiltInClip which);

/// A cosine that is 1 at the phase `peak`.
inline double wave(double phase, double peak, int cycles = 1) {
  return cos_sin(360 * cycles * (phase - peak)).x;
}

/// A foot's poses over one cycle, at even steps.
using FootChart = std::array<Posture::Foot, 12>;

inline Posture::Foot foot_in(const FootChart& chart, double phase) {
  return chart[std::lround((phase + 1) * chart.size()) % chart.size()];
}

/// One value's course through a clip. Each point is a frame and a value.
inline double course(double frame, std::initializer_list<Vec2> points) {
  const Vec2* next = std::ranges::upper_bound(points, frame, {}, [](Vec2 at) { return at.x; });
  if (next == points.begin()) return next->y;
  const Vec2& last = next[-1];
  if (next == points.end()) return last.y;
  return std::lerp(last.y, next->y, (frame - last.x) / (next->x - last.x));
}

/// A jump's frames, at 24 a second, and those in which the feet leave and meet the ground.
inline constexpr int jump_frames = 32;
inline constexpr double takeoff_frame = 10;
inline constexpr double landing_frame = 22;

/// A parabola that rises from 0 at the takeoff to 1.
inline double flight(double frame) {
  const double share = (frame - takeoff_frame) / (landing_frame - takeoff_frame);
  return std::max(4 * share * (1 - share), 0.0);
}

}  // namespace ved::ops::retarget
