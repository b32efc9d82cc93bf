#include "ops/retarget/posture.hpp"

namespace ved::ops::retarget {
namespace {

/// One slow shift of weight from foot to foot, and two breaths.
Posture biped_idle(double phase) {
  const double weight = wave(phase, 0.25);
  const double breath = wave(phase, 0.25, 2);
  const double late_breath = wave(phase, 0.33, 2);
  Posture posture{.shift = {0.035 * weight, -0.011 + 0.003 * breath, 0},
                  .hips = {0, 2 * weight, 2 * weight},
                  .chest = {1 - 1.8 * breath, -2 * wave(phase, 0.33), -1.2 * wave(phase, 0.33)},
                  .head = {-1.5 * late_breath, 7 * wave(phase, 0.42), 0}};
  for (std::size_t side = 0; side < 2; ++side) {
    posture.arms[side] = {.swing = -2 + 2.5 * wave(phase, 0.4 + 0.5 * side),
                          .elbow = 13 + 3 * late_breath,
                          .spread = 2 + 1.5 * late_breath};
  }
  return posture;
}

/// The left heel strikes at 0, and the right one at 0.5.
Posture biped_walk(double phase) {
  constexpr FootChart chart{{{0.37, 0, -18},
                             {0.25, 0, -3},
                             {0.13, 0, 0},
                             {0.01, 0, 0},
                             {-0.11, 0, 0},
                             {-0.23, 0, 4},
                             {-0.35, 0, 16},
                             {-0.47, 0, 40},
                             {-0.39, 0.04, 48},
                             {-0.1, 0.06, 24},
                             {0.18, 0.045, 2},
                             {0.37, 0.03, -14}}};
  const double stride = wave(phase, 0);
  const double weight = wave(phase, 0.25);
  Posture posture{.shift = {0.025 * weight, -0.034 + 0.024 * wave(phase, 0.29, 2), 0},
                  .hips = {2, -6 * stride, 2.5 * weight},
                  .chest = {4 + wave(phase, 0.1, 2), 7 * stride, -1.5 * weight},
                  .head = {1 + 1.5 * wave(phase, 0.17, 2), 1.5 * stride, 0},
                  .narrowing = 0.8};
  for (std::size_t side = 0; side < 2; ++side) {
    const double own = phase + 0.5 * side;
    posture.feet[side] = foot_in(chart, own);
    posture.arms[side] = {.swing = -5 + 21 * wave(own, 0.52), .elbow = 20 + 11 * wave(own, 0.6)};
  }
  for (std::size_t i = 0; i < posture.tail.size(); ++i)
    posture.tail[i] = {0, (6.0 + 5 * i) * wave(phase, 0.6 + 0.12 * i), 0};
  return posture;
}

/// Each foot is down for a quarter of the cycle, and between them the body flies.
Posture biped_run(double phase) {
  constexpr FootChart chart{{{0.26, 0, -4},
                             {0.02, 0, 0},
                             {-0.22, 0, 10},
                             {-0.46, 0, 38},
                             {-0.68, 0.1, 62},
                             {-0.74, 0.25, 88},
                             {-0.62, 0.36, 98},
                             {-0.36, 0.34, 80},
                             {-0.02, 0.26, 50},
                             {0.3, 0.22, 18},
                             {0.5, 0.18, -8},
                             {0.44, 0.08, -10}}};
  const double stride = wave(phase, 0.87);
  const double weight = wave(phase, 0.12);
  Posture posture{.shift = {0.015 * weight, -0.05 - 0.06 * wave(phase, 0.11, 2), 0},
                  .hips = {9, -8 * stride, 3 * weight},
                  .chest = {14 + 2 * wave(phase, 0.15, 2), 13 * stride, -2 * weight},
                  .head = {5 + 2 * wave(phase, 0.22, 2), 2 * stride, 0},
                  .narrowing = 1};
  for (std::size_t side = 0; side < 2; ++side) {
    const double own = phase + 0.5 * side;
    posture.feet[side] = foot_in(chart, own);
    posture.arms[side] = {
        .swing = -8 + 44 * wave(own, 0.38), .elbow = 88 + 14 * wave(own, 0.44), .spread = 4};
  }
  for (std::size_t i = 0; i < posture.tail.size(); ++i)
    posture.tail[i] = {15 + (4.0 + 4 * i) * wave(phase, 0.15 + 0.08 * i, 2), 0, 0};
  return posture;
}

/// It crouches with the arms back, throws them up, tucks its legs, and lands toes first.
Posture biped_jump(double phase) {
  const double frame = phase * jump_frames;
  const double height = 0.62 * flight(frame);
  const double crouch = course(frame, {{0, -0.008},
                                       {2, -0.07},
                                       {4, -0.22},
                                       {6, -0.3},
                                       {8, -0.22},
                                       {10, 0.04},
                                       {22, 0.02},
                                       {24, -0.22},
                                       {26, -0.24},
                                       {28, -0.12},
                                       {30, -0.04},
                                       {32, -0.008}});
  const double lean = course(
      frame, {{0, 0}, {6, 32}, {8, 24}, {10, 4}, {12, -4}, {16, 4}, {22, 8}, {26, 26}, {32, 0}});
  const double tuck = course(frame, {{12, 0}, {16, 0.26}, {18, 0.22}, {22, 0}});
  const double squat = std::min(crouch + 0.008, 0.0);
  Posture posture{
      .shift = {0, height + crouch, 0.35 * squat},
      .hips = {0.6 * lean, 0, 0},
      .chest = {lean, 0, 0},
      .head = {course(frame, {{0, 0}, {6, 12}, {12, -12}, {20, 6}, {26, 16}, {32, 0}}), 0, 0}};
  posture.feet.fill({.forward = -0.3 * tuck,
                     .lift = height + tuck,
                     .pitch = course(frame, {{8, 0}, {10, 34}, {12, 48}, {22, 18}, {24, 0}})});
  posture.arms.fill(
      {.swing = course(frame, {{0, -2},
                               {6, -24},
                               {8, 10},
                               {10, 90},
                               {12, 128},
                               {16, 118},
                               {22, 40},
                               {26, 48},
                               {32, -2}}),
       .elbow = course(frame, {{0, 13}, {6, 16}, {10, 44}, {14, 24}, {26, 44}, {32, 13}}),
       .spread = course(frame, {{8, 2}, {16, 18}, {22, 22}, {32, 2}})});
  return posture;
}

}  // namespace

Choreography biped_choreography(BuiltInClip which) {
  constexpr std::array<Choreography, built_in_clip_names.size()> all{
      {{.seconds = 4, .steps = 16, .allowed_degrees = 0.3, .posture = biped_idle},
       {.seconds = 1, .posture = biped_walk},
       {.seconds = 0.75, .posture = biped_run},
       {.seconds = jump_frames / 24.0,
        .loops = false,
        .steps = jump_frames,
        .allowed_degrees = 1.5,
        .posture = biped_jump}}};
  return all[static_cast<std::size_t>(which)];
}

}  // namespace ved::ops::retarget
