#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <numeric>

#include "target/film/screen_faces.hpp"
#include "target/starter/starter_program.hpp"
#include "ved/base/text.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/model/evaluation.hpp"

// The starter's work is counted in views all around the model. What each kind of work costs was
// fitted, by least squares, to the emulators' clocks on seventeen models. The cost of a cut is a
// guess.

namespace ved {
namespace {

enum class StarterWork {
  frames,
  bones,
  dots,
  weights,
  polygons,
  bent_faces,
  faces_drawn,
  corners,
  corners_cut,
  rows,
  pixels,
  stencil_words,
  convex_words,
  convex_edges,
  cleared_words,
  kinds
};
using WorkCounts = std::array<double, static_cast<std::size_t>(StarterWork::kinds)>;

/// Microseconds for one of each. DOS is at 30,000 cycles.
WorkCounts work_costs(MachineKind kind) {
  switch (kind) {
    case MachineKind::gba:
      return {170, 74, 9.2, 11, 4, 20, 11, 4.4, 20, 1.3, 0.062, 0, 0, 0, 0.62};
    case MachineKind::vga:
      return {46, 13, 1.6, 1.7, 0.71, 4.4, 1.7, 0.62, 5, 3.6, 0.0085, 0, 0, 0, 0.092};
    case MachineKind::amiga:
      return {2100, 2000, 230, 160, 60, 470, 260, 82, 300, 0, 0, 5.7, 5.3, 55, 1.9};
    case MachineKind::pico8:
      return {1300, 130, 18, 8.9, 5.8, 24, 19, 9.6, 0, 5.2, 0, 0, 0, 0, 0};
  }
  return {};
}

class WorkCounter {
 public:
  WorkCounter(const StarterProgram& program, const StarterPlace& camera)
      : program_(program),
        lens_{program.target.size, program.layout.focal * program.target.size.height, 1},
        has_blitter_(starter_machine_for(program.target).has_blitter()),
        camera_(camera) {}

  /// `moment` is from 0 to 1 of the clip.
  WorkCounts frame(double moment) {
    add(StarterWork::frames, 1);
    for (const auto& [model, place] : program_.layout.placements)
      add_model(program_.models[model], place, moment);
    add(StarterWork::cleared_words, words_in(drawn_));
    return counts_;
  }

 private:
  void add(StarterWork kind, double count) {
    // The Amiga goes over an area once for each bit plane.
    const bool is_by_planes = kind == StarterWork::convex_words ||
                              kind == StarterWork::cleared_words ||
                              kind == StarterWork::stencil_words;
    const double planes = planes_for(program_.palette.colors.size());
    counts_[static_cast<std::size_t>(kind)] +=
        count * (has_blitter_ && is_by_planes ? planes / 4 : 1);
  }

  static double words_in(const Bounds& box) { return (box.size().x / 16 + 1) * box.size().y; }

  void add_model(const StarterModel& model, const StarterPlace& place, double moment) {
    const StarterClip& clip = model.clips[model.clips.size() > 1 ? 1 : 0];
    const Mat3 to_camera = glm::transpose(camera_.rotation);
    const Affine view{to_camera * place.rotation * place.size, to_camera * (place.at - camera_.at)};
    const double inside = lens_.distance_inside(view.offset);
    if (inside < -clip.radius * place.size) return;
    const bool is_cut = inside < clip.radius * place.size;
    const bool fills_at_once = has_blitter_ && model.is_convex && !is_cut && drawn_.empty();

    std::vector<Vec3> dots =
        model.posed_dots(clip.first_frame + static_cast<std::size_t>(moment * clip.frames));
    for (Vec3& dot : dots) dot = view(dot);
    add(StarterWork::bones, clip.frames > 1 ? model.bones.size() : 0.5);
    add(StarterWork::dots, dots.size() * (is_cut ? 1.3 : 1));
    for (const StarterDot& dot : model.dots)
      add(StarterWork::weights, dot.is_rigid() ? 0 : dot.weights.size() + !dot.shaped.empty());
    add(StarterWork::polygons, model.polygons.size() + model.nodes.size());
    Bounds whole;
    for (const StarterPolygon& polygon : model.polygons)
      whole.add(add_polygon(polygon, {dots, polygon.corners}, fills_at_once));
    if (fills_at_once) add(StarterWork::convex_words, words_in(whole));
    drawn_.add(whole);
  }

  /// Returns its box on the screen.
  Bounds add_polygon(const StarterPolygon& polygon, const Outline& outline, bool fills_at_once) {
    if (polygon.bends()) add(StarterWork::bent_faces, 1);
    if (outline.size() > 2 && glm::dot(area_vector(outline), outline[0]) >= 0) return {};
    std::vector<Vec3> corners;
    for (std::size_t i = 0; i < outline.size(); ++i) corners.push_back(outline[i]);
    const auto is_outside = [&](const Vec3& dot) { return lens_.distance_inside(dot) < 0; };
    const std::vector<Vec3> shown = lens_.on_screen(corners);
    if (shown.empty()) return {};
    if (std::ranges::any_of(corners, is_outside)) add(StarterWork::corners_cut, corners.size());
    Bounds box;
    for (const Vec3& corner : shown) box.add(corner);
    if (fills_at_once) {
      add(StarterWork::convex_edges, shown.size());
      return box;
    }
    add(StarterWork::faces_drawn, 1);
    add(StarterWork::corners, shown.size());
    add(StarterWork::rows, box.size().y);
    add(StarterWork::pixels, std::abs(screen_area(shown)));
    add(StarterWork::stencil_words, words_in(box));
    return box;
  }

  const StarterProgram& program_;
  ScreenLens lens_;
  bool has_blitter_;
  StarterPlace camera_;
  WorkCounts counts_{};
  Bounds drawn_;
};

/// The seconds from one frame to the next, if its work takes `seconds`.
double with_display_wait(const StarterMachine& machine, double seconds) {
  const double pictures = seconds * machine.display_rate;
  // With three pages nothing waits. With two, views differ enough to blur the steps a little.
  constexpr double blur = 0.1;
  const double waited =
      (std::ceil(pictures * (1 - blur)) + std::ceil(pictures) + std::ceil(pictures * (1 + blur))) /
      3;
  return std::max(machine.has_blitter() ? pictures : waited, 1.0) / machine.display_rate;
}

StarterRate rate_of(const StarterProgram& program, const Progress* progress) {
  constexpr int views = 16;
  constexpr double slowness_of_386 = 30'000 / 6'000.0;
  constexpr double port_seconds_of_row = 1.3e-6;  // A faster processor does not shorten these.
  const StarterMachine& machine = starter_machine_for(program.target);
  const WorkCounts costs = work_costs(machine.kind);
  StarterRate rate{.best = 1.0 * machine.display_rate};
  double shown = 0, shown_on_386 = 0;
  for (int i = 0; i < views; ++i) {
    stop_if_canceled(progress);
    const StarterLayout& layout = program.layout;
    const StarterPlace camera =
        layout.is_scene ? layout.camera : turntable_place(layout.radius, 7 + 360.0 * i / views);
    const WorkCounts counts = WorkCounter(program, camera).frame(1.0 * (7 * i % views) / views);
    const double seconds =
        std::inner_product(costs.begin(), costs.end(), counts.begin(), 0.0) / 1e6;
    rate.frame_seconds += seconds / views;
    shown += with_display_wait(machine, seconds) / views;
    const double at_ports =
        port_seconds_of_row * counts[static_cast<std::size_t>(StarterWork::rows)];
    shown_on_386 +=
        with_display_wait(machine, (seconds - at_ports) * slowness_of_386 + at_ports) / views;
  }
  rate.frames_per_second = 1 / shown;
  if (machine.kind == MachineKind::vga) rate.on_386 = 1 / shown_on_386;
  for (const StarterPlacement& placement : program.layout.placements)
    rate.polygons += program.models[placement.model].polygons.size();
  return rate;
}

}  // namespace

std::optional<StarterRate> starter_rate(const Scene& scene, const Target& target,
                                        Progress* progress) {
  // Far more than any machine can draw, and slow to count.
  constexpr std::size_t most_polygons = 20'000;
  if (!has_starter(target) || baked_counts(scene).polygons > most_polygons) return std::nullopt;
  std::vector<std::string> clips;
  if (!target.settings.clip.empty()) clips = {target.settings.clip};
  try {
    const StarterInput input{scene, "model"};
    return rate_of(starter_program({&input, 1}, target, clips, progress), progress);
  } catch (const Canceled&) {
    throw;
  } catch (const Error&) {
    return std::nullopt;  // Writing the starter would say why there is none.
  }
}

std::string describe_rate(const StarterRate& rate) {
  const auto rounded = [](double value) {
    return to_text(value < 10 ? std::round(value * 10) / 10 : std::round(value));
  };
  return fmt::format(
      "about {} frames a second{}, with {}", rounded(rate.frames_per_second),
      rate.on_386 ? fmt::format(" on a fast 486 and {} on a 386", rounded(*rate.on_386)) : "",
      counted(rate.polygons, "polygon"));
}

}  // namespace ved
