#include "render/overlay/stroke_layer.hpp"

#include "render/simd/stroke_kernels.hpp"

namespace ved::render {
namespace {

/// Faster than std::floor where the processor is not known, for values on or near the screen.
int floor_near_screen(float value) {
  const int whole = static_cast<int>(value);
  return whole - static_cast<int>(value < static_cast<float>(whole));
}

}  // namespace

void StrokeLayer::begin(const PixelBox& band, bool smooth_strokes) {
  box = band;
  smooth = smooth_strokes;
  pixels.resize(std::max<std::size_t>(pixels.size(), band.width() * band.height() + block_size));
}

void StrokeLayer::line(const Projector& projector, const Vec3& from, const Vec3& to,
                       const Pen& pen) {
  const Vec2 low = glm::min(Vec2(from), Vec2(to)) - (pen.width + 1);
  const Vec2 high = glm::max(Vec2(from), Vec2(to)) + (pen.width + 2);
  if (high.y < box.top || low.y >= box.bottom || high.x < 0 || low.x >= box.right) return;
  dirty.add({static_cast<int>(low.x), static_cast<int>(low.y), static_cast<int>(high.x),
             static_cast<int>(high.y)});

  const int major = std::abs(to.x - from.x) >= std::abs(to.y - from.y) ? 0 : 1;
  const int minor = 1 - major;
  const Vec3& start = from[major] <= to[major] ? from : to;
  const Vec3& end = from[major] <= to[major] ? to : from;
  const Vec3 per_step = (end - start) * (1 / std::max(end[major] - start[major], 1e-6));
  // Measured along an axis, a slanted line is thicker than its width.
  const double half =
      pen.width / 2 *
      (smooth && pen.width > 1 ? std::sqrt(1 + per_step[minor] * per_step[minor]) : 1);

  const Vec2 box_low(box.left, box.top);
  const Vec2 box_high(box.right, box.bottom);
  double first = std::max(start[major] - (pen.width - 1) / 2, box_low[major]);
  double last = std::min(end[major] + (pen.width - 1) / 2, box_high[major] - 1);
  if (last - first > 16 && std::abs(per_step[minor]) > 1e-9) {
    const double enters = start[major] + (box_low[minor] - half - start[minor]) / per_step[minor];
    const double leaves = start[major] + (box_high[minor] + half - start[minor]) / per_step[minor];
    first = std::max(first, std::min(enters, leaves) - pen.width - 1);
    last = std::min(last, std::max(enters, leaves) + pen.width + 1);
  }
  if (first >= last + 1) return;
  const double slack = VisibilityBuffer::slack * projector.pixel_depth(start.z);
  const double slack_per_step =
      VisibilityBuffer::slack * projector.pixel_depth(start.z + per_step.z) - slack;
  trace_line(*this, pen,
             {.major = major,
              .first_step = static_cast<int>(first),
              .last_step = floor_near_screen(static_cast<float>(last)),
              .start = glm::vec3(start[major], start[minor], start.z + slack),
              .per_step = glm::vec3(1, per_step[minor], per_step.z + slack_per_step),
              .length = static_cast<float>(end[major] - start[major]),
              .half_width = static_cast<float>(half)});
}

void StrokeLayer::dot(const Vec2& at, double size, Pixel ink) {
  const glm::vec2 center(at);
  const auto radius = static_cast<float>(size / 2);
  const float reach = smooth ? radius : radius - 0.5F;
  const PixelBox area =
      PixelBox{floor_near_screen(center.x - reach), floor_near_screen(center.y - reach),
               floor_near_screen(center.x + reach) + 1, floor_near_screen(center.y + reach) + 1}
          .within(box);
  if (area.empty()) return;
  dirty.add(area);
  if (smooth) return plot_disc(*this, area, center, radius, ink);
  for (int y = area.top; y < area.bottom; ++y) {
    Pixel* const row = &pixels[(y - box.top) * box.right];
    for (int x = area.left; x < area.right; ++x) row[x] = std::max(row[x], ink);
  }
}

void StrokeLayer::lay_over(Pixel* rows) {
  const PixelBox area = std::exchange(dirty, {}).within(box);
  if (area.empty()) return;
  for (int y = area.top; y < area.bottom; ++y) {
    const int start = (y - box.top) * box.right + area.left;
    lay_ink(&pixels[start], rows + start, area.width(), smooth);
  }
}

}  // namespace ved::render
