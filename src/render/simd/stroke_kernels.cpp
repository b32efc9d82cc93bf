// The idea: a line takes one step for each pixel along its longer axis, and each lane of a vector
// takes one step. Where a model's edges are only a few pixels long, each lane takes a whole edge or
// dot instead. Of two inks on a pixel the greater stays, so the order does not matter.

#include "render/simd/stroke_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/simd/stroke_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ved::render::HWY_NAMESPACE {
namespace {

/// An ink layer, copied to where the compiler can keep it in registers.
class Plotter {
 public:
  explicit Plotter(StrokeLayer& layer)
      : pixels_(layer.pixels.data()),
        width_(layer.box.right),
        top_(layer.box.top),
        bottom_(layer.box.bottom) {}

  /// `x` and `y` are whole numbers. Lanes that are not wanted add no ink to some first pixel.
  HWY_INLINE void plot(Floats x, Floats y, Ints inks, hn::Mask<FloatLanes> wanted) const {
    wanted = hn::And(wanted, hn::And(hn::And(x >= all(0.0F), x < all(width_)),
                                     hn::And(y >= all(top_), y < all(bottom_))));
    Block<std::int32_t> at;
    Block<Pixel> value;
    store(choose(wanted, whole((y - all(top_)) * all(width_) + x), hn::Iota(ints, 0)), at.data());
    store(hn::IfThenElseZero(for_ints(wanted), inks), value.data());
#pragma GCC unroll 8
    for (int i = 0; i < lanes; ++i) pixels_[at[i]] = std::max(pixels_[at[i]], value[i]);
  }

 private:
  Pixel* pixels_;
  float width_, top_, bottom_;
};

/// The place in the visibility buffer of the pixel that is nearest to whole numbers `x` and `y`.
HWY_INLINE Ints cover_index(Size size, Floats x, Floats y) {
  return whole(clamp(y, 0, size.height - 1.0F)) * all(size.width) +
         whole(clamp(x, 0, size.width - 1.0F));
}

/// Whether a line shows, by the two pixels that each step lies between.
HWY_INLINE auto line_shows(const Pen& pen, int major, Floats step, Floats middle, Floats limit) {
  const Size size = pen.visibility->size();
  const Floats before = hn::Floor(middle - all(0.5F));
  const Floats after = before + all(1.0F);
  const Ints one = major == 0 ? cover_index(size, step, before) : cover_index(size, before, step);
  const Ints other = major == 0 ? cover_index(size, step, after) : cover_index(size, after, step);
  auto shows = hn::FirstN(floats, 0);
  if (!pen.only_on_polygons) {
    const float* const nearness = pen.visibility->nearness();
    shows = hn::Min(gather(nearness, one), gather(nearness, other)) <= limit;
  }
  if (pen.polygons[0] == 0 || hn::AllTrue(floats, shows)) return shows;
  const auto is_own = [&](Ints at) HWY_ATTR {
    const Ints number = gather(pen.visibility->tags(), at) & all(front_tag - 1);
    return for_floats(hn::Or(number == all(pen.polygons[0]), number == all(pen.polygons[1])));
  };
  return hn::Or(shows, hn::Or(is_own(one), is_own(other)));
}

// A pixel's place is x + 65536 y in one word, which halves the gathering. Places can be subtracted.
HWY_INLINE Ints low_half(Ints place) { return hn::ShiftRight<16>(hn::ShiftLeft<16>(place)); }
HWY_INLINE Ints high_half(Ints place) { return hn::ShiftRight<16>(place + all(0x8000)); }

HWY_INLINE void plot_edge_lanes(const Plotter& plotter, const std::int32_t* places, Ints ends,
                                Ints inks) {
  const Ints from = gather(places, ends & all(0xffff));
  const Ints way = gather(places, hn::ShiftRight<16>(ends)) - from;
  const Floats across = to_floats(low_half(way));
  const Floats down = to_floats(high_half(way));
  const Floats steps =
      hn::IfThenZeroElse(for_floats(inks == all(0)), hn::Max(hn::Abs(across), hn::Abs(down)));
  const Floats per_step = all(1.0F) / hn::Max(steps, all(1.0F));
  const Floats x = to_floats(low_half(from));
  const Floats y = to_floats(high_half(from));
  for (Floats step = all(1.0F); !hn::AllFalse(floats, step < steps); step += all(1.0F)) {
    plotter.plot(x + hn::Round(across * per_step * step), y + hn::Round(down * per_step * step),
                 inks, step < steps);
  }
}

HWY_INLINE void lay_ink_lanes(Pixel* inks, Pixel* pixels, bool smooth) {
  const Ints ink = load(inks);
  if (hn::AllTrue(ints, ink == all(0))) return;
  store(all(0), inks);
  const Ints under = load(pixels);
  const Ints opaque = all(to_pixel({}));
  if (!smooth) return store(hn::IfThenElse(ink == all(0), under, ink | opaque), pixels);

  Floats share = channel<24>(ink) * all(1 / 255.0F);
  Ints alpha = opaque;
  const auto on_opaque = (under & opaque) == opaque;
  if (!hn::AllTrue(ints, on_opaque)) {
    const Floats total = channel<24>(ink) + channel<24>(under) * (all(1.0F) - share);
    share =
        hn::IfThenElse(for_floats(on_opaque), share, channel<24>(ink) / hn::Max(total, all(1.0F)));
    alpha = hn::ShiftLeft<24>(whole(total));
  }
  store(mix_colors(under, ink, share) | alpha, pixels);
}

}  // namespace

void trace_line(StrokeLayer& layer, const Pen& pen, const LineSteps& line) {
  const Plotter plotter(layer);
  // Smooth ink reaches every pixel that the line touches, and hard ink those whose center it does.
  const Floats reach = all(line.half_width - (layer.smooth ? 0 : 0.5F));
  const int breadth = static_cast<int>(std::ceil(2 * line.half_width)) + (layer.smooth ? 1 : 0);
  for (int first = line.first_step; first <= line.last_step; first += lanes) {
    const Floats step = to_floats(hn::Iota(ints, 0) + all(first));
    const Floats along = clamp(step + all(0.5F - line.start.x), 0, line.length);
    const Floats middle = all(line.start.y) + along * all(line.per_step.y);
    Ints value = all(pen.ink);
    if (pen.visibility != nullptr) {
      const Floats limit = all(line.start.z) + along * all(line.per_step.z);
      value = choose(line_shows(pen, line.major, step, middle, limit), value, all(pen.covered_ink));
    }
    const auto wanted =
        hn::AndNot(for_floats(value == all(0)), step <= all(static_cast<float>(line.last_step)));
    if (hn::AllFalse(floats, wanted)) continue;

    Floats across = hn::Floor(middle - reach);
    for (int i = 0; i < breadth; ++i, across += all(1.0F)) {
      Ints inks = value;
      if (layer.smooth) {
        const Floats share =
            hn::Min(across + all(1.0F), middle + reach) - hn::Max(across, middle - reach);
        const Ints alpha = whole(channel<24>(value) * hn::Max(share, all(0.0F)));
        inks =
            hn::IfThenZeroElse(alpha == all(0), (value & all(0xffffff)) | hn::ShiftLeft<24>(alpha));
      }
      plotter.plot(line.major == 0 ? step : across, line.major == 0 ? across : step, inks, wanted);
    }
  }
}

void plot_disc(StrokeLayer& layer, const PixelBox& area, glm::vec2 center, float radius,
               Pixel ink) {
  const hn::RebindToUnsigned<FloatLanes> words;
  for (int left = area.left; left < area.right; left += lanes) {
    const Floats x = to_floats(hn::Iota(ints, 0) + all(left));
    const Floats across = x + all(0.5F) - all(center.x);
    const auto inside = x < all(static_cast<float>(area.right));
    for (int y = area.top; y < area.bottom; ++y) {
      const float down = static_cast<float>(y) + 0.5F - center.y;
      const Floats share =
          clamp(all(radius + 0.5F) - hn::Sqrt(across * across + all(down * down)), 0, 1);
      const Ints doubled =
          whole(all(2.0F * static_cast<float>(alpha_of(ink))) * hn::IfThenElseZero(inside, share));
      const Ints alpha = hn::ShiftRight<1>(doubled + all(1));
      const Ints inks =
          hn::IfThenZeroElse(alpha == all(0), all(ink & 0xffffff) | hn::ShiftLeft<24>(alpha));
      Pixel* const at = &layer.pixels[(y - layer.box.top) * layer.box.right + left];
      hn::StoreU(hn::Max(hn::LoadU(words, at), hn::BitCast(words, inks)), words, at);
    }
  }
}

void plot_pixels(StrokeLayer& layer, const ScreenDots& dots, std::span<const Pixel> inks) {
  const Plotter plotter(layer);
  for (std::size_t i = 0; i < inks.size(); i += lanes) {
    plotter.plot(hn::Floor(load(&dots.x[i])), hn::Floor(load(&dots.y[i])), load(&inks[i]),
                 hn::FirstN(floats, lanes));
  }
}

void plot_edges(StrokeLayer& layer, const ScreenDots& dots, std::span<const EdgeEnds> edges,
                const Pixel* inks) {
  const Plotter plotter(layer);
  std::array<std::int32_t, max_cluster_corners + block_size> places;
  for (std::size_t i = 0; i < dots.count; i += lanes) {
    store(
        whole(hn::Floor(load(&dots.x[i]))) + hn::ShiftLeft<16>(whole(hn::Floor(load(&dots.y[i])))),
        &places[i]);
  }
  std::size_t done = 0;
  for (; done + lanes <= edges.size(); done += lanes) {
    plot_edge_lanes(plotter, places.data(),
                    load(reinterpret_cast<const std::int32_t*>(&edges[done])), load(inks + done));
  }
  Block<std::int32_t> last_ends{};
  Block<Pixel> last_inks{};
  for (std::size_t i = 0; done + i < edges.size(); ++i) {
    last_ends[i] = edges[done + i].a | edges[done + i].b << 16;
    last_inks[i] = inks[done + i];
  }
  plot_edge_lanes(plotter, places.data(), load(last_ends.data()), load(last_inks.data()));
}

void unink_covered(const VisibilityBuffer& visibility, const Projector& projector,
                   const ScreenDots& dots, std::span<Pixel> inks) {
  const Size size = visibility.size();
  const float* const depths = visibility.nearness();
  const Floats slack = all(VisibilityBuffer::slack * projector.pixel_depth(0));
  const Floats growth =
      all(1 + VisibilityBuffer::slack * (projector.pixel_depth(1) - projector.pixel_depth(0)));
  for (std::size_t i = 0; i < inks.size(); i += lanes) {
    const Floats x = hn::Floor(load(&dots.x[i]) - all(0.5F));
    const Floats y = hn::Floor(load(&dots.y[i]) - all(0.5F));
    const Floats limit = load(&dots.nearness[i]) * growth + slack;
    const Floats one = all(1.0F);
    Floats farthest = hn::Min(gather(depths, cover_index(size, x, y)),
                              gather(depths, cover_index(size, x + one, y + one)));
    if (hn::AllTrue(floats, farthest <= limit)) continue;
    farthest = hn::Min(farthest, hn::Min(gather(depths, cover_index(size, x + one, y)),
                                         gather(depths, cover_index(size, x, y + one))));
    store(hn::IfThenElseZero(for_ints(farthest <= limit), load(&inks[i])), &inks[i]);
  }
}

bool is_inked(const StrokeLayer& layer, const PixelBox& box, Pixel value) {
  const hn::RebindToUnsigned<IntLanes> words;
  for (int y = box.top; y < box.bottom; ++y) {
    const Pixel* const row = &layer.pixels[(y - layer.box.top) * layer.box.right + box.left];
    for (int x = 0; x < box.width(); x += lanes) {
      const auto weaker = hn::LoadU(words, row + x) < hn::Set(words, value);
      if (!hn::AllFalse(words, hn::And(weaker, hn::FirstN(words, box.width() - x)))) return false;
    }
  }
  return true;
}

void lay_ink(Pixel* inks, Pixel* pixels, std::size_t count, bool smooth) {
  std::size_t done = 0;
  for (; done + lanes <= count; done += lanes) lay_ink_lanes(inks + done, pixels + done, smooth);
  if (done == count) return;
  Block<Pixel> last_inks{};
  Block<Pixel> last_pixels{};
  std::swap_ranges(inks + done, inks + count, last_inks.begin());
  std::copy(pixels + done, pixels + count, last_pixels.begin());
  lay_ink_lanes(last_inks.data(), last_pixels.data(), smooth);
  std::copy_n(last_pixels.begin(), count - done, pixels + done);
}

}  // namespace ved::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ved::render {

HWY_EXPORT(trace_line);
void trace_line(StrokeLayer& layer, const Pen& pen, const LineSteps& line) {
  HWY_DYNAMIC_DISPATCH(trace_line)(layer, pen, line);
}

HWY_EXPORT(plot_disc);
void plot_disc(StrokeLayer& layer, const PixelBox& area, glm::vec2 center, float radius,
               Pixel ink) {
  HWY_DYNAMIC_DISPATCH(plot_disc)(layer, area, center, radius, ink);
}

HWY_EXPORT(plot_pixels);
void plot_pixels(StrokeLayer& layer, const ScreenDots& dots, std::span<const Pixel> inks) {
  HWY_DYNAMIC_DISPATCH(plot_pixels)(layer, dots, inks);
}

HWY_EXPORT(plot_edges);
void plot_edges(StrokeLayer& layer, const ScreenDots& dots, std::span<const EdgeEnds> edges,
                const Pixel* inks) {
  HWY_DYNAMIC_DISPATCH(plot_edges)(layer, dots, edges, inks);
}

HWY_EXPORT(unink_covered);
void unink_covered(const VisibilityBuffer& visibility, const Projector& projector,
                   const ScreenDots& dots, std::span<Pixel> inks) {
  HWY_DYNAMIC_DISPATCH(unink_covered)(visibility, projector, dots, inks);
}

HWY_EXPORT(is_inked);
bool is_inked(const StrokeLayer& layer, const PixelBox& box, Pixel value) {
  return HWY_DYNAMIC_DISPATCH(is_inked)(layer, box, value);
}

HWY_EXPORT(lay_ink);
void lay_ink(Pixel* inks, Pixel* pixels, std::size_t count, bool smooth) {
  HWY_DYNAMIC_DISPATCH(lay_ink)(inks, pixels, count, smooth);
}

}  // namespace ved::render
#endif
