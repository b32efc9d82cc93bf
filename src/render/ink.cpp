#include "render/ink.hpp"

#include "render/simd/kernels.hpp"

namespace ved::render {
namespace {

/// Faster than std::floor where the processor is not known, for values on or near the screen.
int floor_near_screen(float value) {
  const int whole = static_cast<int>(value);
  return whole - static_cast<int>(value < static_cast<float>(whole));
}

/// Takes one step per pixel along the `Major` axis, and inks a short run of pixels across it.
template <int Major>
void trace_line(Ink& ink, const Lens& lens, Vec3 from, Vec3 to, const Pen& pen) {
  constexpr int minor = 1 - Major;
  if (from[Major] > to[Major]) std::swap(from, to);
  const Vec3 per_step = (to - from) / std::max(to[Major] - from[Major], 1e-6);
  const std::array<int, 2> low{ink.box.left, ink.box.top};
  const std::array<int, 2> high{ink.box.right, ink.box.bottom};
  const double half =
      pen.width / 2 * (ink.smooth ? std::sqrt(1 + per_step[minor] * per_step[minor]) : 1);

  double start = std::max<double>(from[Major] - (pen.width - 1) / 2, low[Major]);
  double end = std::min<double>(to[Major] + (pen.width - 1) / 2, high[Major] - 1);
  if (std::abs(per_step[minor]) > 1e-9) {
    const double enters = from[Major] + (low[minor] - half - from[minor]) / per_step[minor];
    const double leaves = from[Major] + (high[minor] + half - from[minor]) / per_step[minor];
    start = std::max(start, std::min(enters, leaves) - pen.width - 1);
    end = std::min(end, std::max(enters, leaves) + pen.width + 1);
  }
  if (start >= end + 1) return;

  const auto reach = static_cast<float>(half);
  const std::array<int, 2> strides{1, ink.box.right};
  Pixel* const pixels = ink.pixels.data();
  const int last_step = floor_near_screen(static_cast<float>(end));
  for (int step = static_cast<int>(start); step <= last_step; ++step) {
    const double along = std::clamp(step + 0.5, from[Major], to[Major]) - from[Major];
    const auto middle = static_cast<float>(from[minor] + along * per_step[minor]);
    Pixel value = pen.ink;
    if (pen.cover != nullptr) {
      const double nearness = from.z + along * per_step.z;
      const double limit = nearness + Cover::slack * lens.pixel_depth(nearness);
      const int before = floor_near_screen(middle - 0.5F);
      const auto shows_at = [&](int across) {
        const int x = Major == 0 ? step : across;
        const int y = Major == 0 ? across : step;
        if (!pen.only_on_polygons && pen.cover->nearness(x, y) <= limit) return true;
        const std::uint32_t number = pen.cover->number(x, y);
        return number != 0 && (number == pen.polygons[0] || number == pen.polygons[1]);
      };
      if (!shows_at(before) && !shows_at(before + 1)) value = pen.covered_ink;
      if (value == 0) continue;
    }
    // Smooth ink reaches every pixel that the line touches, and hard ink those whose center it
    // does.
    const float shift = ink.smooth ? 0 : 0.5F;
    const int first = std::max(floor_near_screen(middle - reach + shift), low[minor]);
    const int last = std::min(floor_near_screen(middle + reach - shift), high[minor] - 1);
    const int base = (step - low[Major]) * strides[Major];
    for (int across = first; across <= last; ++across) {
      const auto edge = static_cast<float>(across);
      const float share = std::min(edge + 1, middle + reach) - std::max(edge, middle - reach);
      Pixel& pixel = pixels[base + (across - low[minor]) * strides[minor]];
      pixel = std::max(pixel, ink.smooth ? faded(value, share) : value);
    }
  }
}

}  // namespace

void Ink::begin(const PixelBox& band, bool smooth_strokes) {
  box = band;
  smooth = smooth_strokes;
  pixels.resize(std::max<std::size_t>(pixels.size(), band.width() * band.height()));
}

void Ink::line(const Lens& lens, const Vec3& from, const Vec3& to, const Pen& pen) {
  const Vec2 low = glm::min(Vec2(from), Vec2(to)) - (pen.width + 1);
  const Vec2 high = glm::max(Vec2(from), Vec2(to)) + (pen.width + 2);
  if (high.y < box.top || low.y >= box.bottom || high.x < 0 || low.x >= box.right) return;
  dirty.add({static_cast<int>(low.x), static_cast<int>(low.y), static_cast<int>(high.x),
             static_cast<int>(high.y)});
  if (std::abs(to.x - from.x) >= std::abs(to.y - from.y)) {
    trace_line<0>(*this, lens, from, to, pen);
  } else {
    trace_line<1>(*this, lens, from, to, pen);
  }
}

void Ink::dot(const Vec2& at, double size, Pixel ink) {
  const glm::vec2 center(at);
  const auto radius = static_cast<float>(size / 2);
  const float reach = smooth ? radius : radius - 0.5F;
  const PixelBox area =
      PixelBox{floor_near_screen(center.x - reach), floor_near_screen(center.y - reach),
               floor_near_screen(center.x + reach) + 1, floor_near_screen(center.y + reach) + 1}
          .within(box);
  if (area.empty()) return;
  dirty.add(area);
  for (int y = area.top; y < area.bottom; ++y) {
    Pixel* const row = &pixels[(y - box.top) * box.right];
    for (int x = area.left; x < area.right; ++x) {
      const float share = radius + 0.5F - glm::length(glm::vec2(x, y) + 0.5F - center);
      if (share > 0 || !smooth) {
        row[x] = std::max(row[x], smooth ? faded(ink, std::min(share, 1.0F)) : ink);
      }
    }
  }
}

void Ink::lay_over(Pixel* rows) {
  const PixelBox area = std::exchange(dirty, {}).within(box);
  if (area.empty()) return;
  for (int y = area.top; y < area.bottom; ++y) {
    const int start = (y - box.top) * box.right + area.left;
    lay_ink(&pixels[start], rows + start, area.width(), smooth);
  }
}

}  // namespace ved::render
