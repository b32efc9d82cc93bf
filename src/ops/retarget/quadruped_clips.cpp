#include "ops/retarget/posture.hpp"

namespace ved::ops::retarget {
namespace {

/// A wave that runs down the tail, and grows on its way.
void swing_tail(Posture& posture, const Vec3& degrees, double phase, double peak, int cycles = 1) {
  for (std::size_t i = 0; i < posture.tail.size(); ++i)
    posture.tail[i] += degrees * (1 + 0.7 * i) * wave(phase, peak + 0.13 * i / cycles, cycles);
}

/// It breathes, looks about and wags its tail.
Posture quadruped_idle(double phase) {
  const double weight = wave(phase, 0.25);
  const double breath = wave(phase, 0.25, 2);
  Posture posture{.shift = {0.025 * weight, -0.017 + 0.007 * breath, 0.015 * wave(phase, 0)},
                  .hips = {0, 0, 1.5 * weight},
                  .chest = {-breath, 2 * wave(phase, 0.35), 0},
                  .head = {-3 * wave(phase, 0.33, 2), 14 * wave(phase, 0.31), 3 * weight}};
  swing_tail(posture, {0, 9, 0}, phase, 0, 2);
  return posture;
}

/// The feet fall one by one: left hind, left front, right hind, right front.
Posture quadruped_walk(double phase) {
  constexpr FootChart chart{{{0.36, 0, -4},
                             {0.27, 0, 0},
                             {0.18, 0, 0},
                             {0.09, 0, 0},
                             {0, 0, 0},
                             {-0.09, 0, 0},
                             {-0.18, 0, 4},
                             {-0.27, 0, 14},
                             {-0.36, 0, 32},
                             {-0.3, 0.1, 58},
                             {0, 0.15, 48},
                             {0.31, 0.1, 10}}};
  constexpr std::array footfalls{0.0, 0.5, 0.25, 0.75};
  Posture posture{.shift = {0.015 * wave(phase, 0.45), -0.055 + 0.008 * wave(phase, 0.33, 2), 0},
                  .hips = {wave(phase, 0.33, 2), -4 * wave(phase, 0), 2.5 * wave(phase, 0.33)},
                  .chest = {wave(phase, 0.33, 2), -4 * wave(phase, 0.25), 2 * wave(phase, 0.58)},
                  .head = {4 + 2.5 * wave(phase, 0.4, 2), 2 * wave(phase, 0.8), 0},
                  .narrowing = 0.5};
  for (std::size_t leg = 0; leg < limb_count; ++leg)
    posture.feet[leg] = foot_in(chart, phase - footfalls[leg]);
  posture.tail.fill({12, 0, 0});
  swing_tail(posture, {0, -7, 0}, phase, 0.1);
  return posture;
}

/// A gallop. The hind legs push and the back stretches; the front legs catch, and it gathers.
Posture quadruped_run(double phase) {
  constexpr FootChart hind{{{0.38, 0, -6},
                            {0.12, 0, 0},
                            {-0.14, 0, 12},
                            {-0.4, 0, 38},
                            {-0.66, 0.1, 72},
                            {-0.74, 0.24, 92},
                            {-0.64, 0.32, 92},
                            {-0.38, 0.32, 70},
                            {-0.06, 0.28, 40},
                            {0.24, 0.24, 10},
                            {0.46, 0.19, -12},
                            {0.52, 0.09, -14}}};
  constexpr FootChart front{{{0.36, 0, 0},
                             {0.1, 0, 0},
                             {-0.16, 0, 6},
                             {-0.42, 0, 36},
                             {-0.58, 0.12, 80},
                             {-0.52, 0.26, 105},
                             {-0.3, 0.34, 105},
                             {0, 0.38, 85},
                             {0.3, 0.4, 50},
                             {0.56, 0.38, 10},
                             {0.68, 0.27, -18},
                             {0.58, 0.11, -14}}};
  const double rearing = 6 * wave(phase, 0.2);
  const double gathering = 9 * wave(phase, 0.9);
  Posture posture{.shift = {0, -0.06 + 0.045 * wave(phase, 0.88) + 0.02 * wave(phase, 0.88, 2), 0},
                  .hips = {-rearing - gathering, 0, 0},
                  .chest = {-rearing + gathering, 0, 0},
                  .head = {6 + 5 * wave(phase, 0.8), 0, 0},
                  .feet = {foot_in(hind, phase), foot_in(hind, phase - 1 / 12.0),
                           foot_in(front, phase - 5 / 12.0), foot_in(front, phase - 6 / 12.0)},
                  .narrowing = 0.5};
  posture.tail.fill({20, 0, 0});
  swing_tail(posture, {8, 0, 0}, phase, 0.6);
  return posture;
}

/// It leaves the ground with its front legs first, and lands on them first.
Posture quadruped_jump(double phase) {
  const double frame = phase * jump_frames;
  const double height = 0.8 * flight(frame);
  const double crouch = course(frame, {{0, -0.015},
                                       {2, -0.08},
                                       {4, -0.22},
                                       {6, -0.28},
                                       {8, -0.16},
                                       {10, 0.1},
                                       {22, 0.06},
                                       {24, -0.18},
                                       {26, -0.22},
                                       {28, -0.12},
                                       {30, -0.05},
                                       {32, -0.015}});
  const double pitch =
      course(frame, {{0, 0}, {6, 2}, {10, -14}, {12, -15}, {20, 10}, {22, 10}, {26, 0}});
  Posture posture{
      .shift = {0, height + crouch,
                course(frame, {{0, 0}, {6, -0.1}, {10, 0}, {24, 0.06}, {32, 0}})},
      .hips = {pitch, 0, 0},
      .chest = {pitch, 0, 0},
      .head = {course(frame, {{0, 0}, {6, 10}, {12, -14}, {22, 4}, {26, 14}, {32, 0}}), 0, 0}};
  const Posture::Foot hind{
      .forward = course(frame, {{10, 0}, {14, -0.25}, {20, 0.05}, {24, 0}}),
      .lift = height + course(frame, {{12, 0}, {18, 0.32}, {22, 0.26}, {24, 0}}),
      .pitch = course(frame, {{8, 0}, {10, 25}, {14, 55}, {24, 0}})};
  const Posture::Foot front{
      .forward = course(frame, {{8, 0}, {12, 0.15}, {18, 0.3}, {22, 0}}),
      .lift = height + course(frame, {{8, 0}, {10, 0.4}, {13, 0.58}, {20, 0.04}, {22, 0}}),
      .pitch = course(frame, {{8, 0}, {12, 70}, {16, 50}, {22, 0}})};
  posture.feet = {hind, hind, front, front};
  for (std::size_t i = 0; i < posture.tail.size(); ++i) {
    const double lag = course(frame - i, {{0, 0}, {6, 12}, {12, -8}, {22, 30}, {26, 4}, {30, 0}});
    posture.tail[i] = {lag * (1 + 0.3 * i), 0, 0};
  }
  return posture;
}

}  // namespace

Choreography quadruped_choreography(BuiltInClip which) {
  constexpr std::array<Choreography, built_in_clip_names.size()> all{
      {{.seconds = 4, .steps = 16, .allowed_degrees = 0.3, .posture = quadruped_idle},
       {.seconds = 1, .posture = quadruped_walk},
       {.seconds = 0.5, .posture = quadruped_run},
       {.seconds = jump_frames / 24.0,
        .loops = false,
        .steps = jump_frames,
        .allowed_degrees = 1.5,
        .posture = quadruped_jump}}};
  return all[static_cast<std::size_t>(which)];
}

}  // namespace ved::ops::retarget
