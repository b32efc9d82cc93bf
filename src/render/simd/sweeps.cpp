// Kernels that sweep over arrays of dots, edges or pixels.

#include <cstring>

#include "render/ink.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/simd/sweeps.cpp"
#include <hwy/foreach_target.h>

#include "render/simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ved::render::HWY_NAMESPACE {
namespace {

HWY_INLINE void plot_edge_lanes(Ink& ink, const ScreenDots& dots, Ints ends, Ints inks) {
  const Ints a = hn::And(ends, all(0xffff));
  const Ints b = hn::And(hn::ShiftRight<16>(ends), all(0xffff));
  const Floats top = all(static_cast<float>(ink.box.top));
  const Floats x = hn::Floor(gather(dots.x.data(), a));
  const Floats y = hn::Floor(gather(dots.y.data(), a)) - top;
  const Floats across = hn::Floor(gather(dots.x.data(), b)) - x;
  const Floats down = hn::Floor(gather(dots.y.data(), b)) - top - y;
  const Floats steps = hn::Max(hn::Abs(across), hn::Abs(down));
  const Floats per_step = all(1.0F) / hn::Max(steps, all(1.0F));
  const Floats width = all(static_cast<float>(ink.box.width()));
  const Floats height = all(static_cast<float>(ink.box.height()));
  Pixel* const pixels = ink.pixels.data();

  auto drawing = hn::Not(for_floats(inks == all(0)));
  for (Floats step = all(0.0F); !hn::AllFalse(floats, drawing);) {
    const Floats column = hn::Floor(x + across * per_step * step + all(0.5F));
    const Floats row = hn::Floor(y + down * per_step * step + all(0.5F));
    const auto inside = hn::And(hn::And(column >= all(0.0F), column < width),
                                hn::And(row >= all(0.0F), row < height));
    const auto plotted = hn::And(drawing, inside);
    Block<std::int32_t> at;
    Block<Pixel> value;
    store(hn::NearestInt(hn::IfThenElseZero(inside, row * width + column)), at.data());
    store(hn::IfThenElseZero(for_ints(plotted), inks), value.data());
#pragma GCC unroll 8
    for (int i = 0; i < lanes; ++i) pixels[at[i]] = std::max(pixels[at[i]], value[i]);
    step += all(1.0F);
    drawing = hn::And(drawing, step <= steps);
  }
}

HWY_INLINE void lay_ink_lanes(Pixel* inks, Pixel* pixels, bool smooth) {
  const Ints ink = load(inks);
  const auto bare = ink == all(0);
  if (hn::AllTrue(ints, bare)) return;
  const Ints under = load(pixels);
  Ints over = ink | all(to_pixel({}));
  if (smooth) {
    const Floats alpha = channel<24>(ink);
    const Floats total = alpha + channel<24>(under) * (all(1.0F) - alpha * all(1 / 255.0F));
    over = mix_colors(under, ink, alpha / hn::Max(total, all(1.0F))) |
           hn::ShiftLeft<24>(hn::NearestInt(total));
  }
  store(hn::IfThenElse(bare, under, over), pixels);
  store(all(0), inks);
}

}  // namespace

void project_dots(const Lens& lens, const Placement& placement, const Cluster& cluster,
                  ScreenDots& dots) {
  const hn::CappedTag<double, block_size> doubles;
  const hn::Rebind<float, decltype(doubles)> narrow;
  // Copies, which the stores below cannot be suspected of changing.
  const Lens l = lens;
  const Placement p = placement;
  float* const out_x = dots.x.data();
  float* const out_y = dots.y.data();
  float* const out_nearness = dots.nearness.data();
  std::size_t out = 0;
  for (const DotBlock& block : cluster.positions) {
    for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(doubles)) {
      const auto x = hn::LoadU(doubles, &block.x[lane]) - hn::Set(doubles, p.pivot.x);
      const auto y = hn::LoadU(doubles, &block.y[lane]) - hn::Set(doubles, p.pivot.y);
      const auto z = hn::LoadU(doubles, &block.z[lane]) - hn::Set(doubles, p.pivot.z);
      std::array<hn::Vec<decltype(doubles)>, 3> view;
#pragma GCC unroll 3
      for (int i = 0; i < 3; ++i) {
        view[i] = hn::Set(doubles, p.turn[0][i]) * x + hn::Set(doubles, p.turn[1][i]) * y +
                  hn::Set(doubles, p.turn[2][i]) * z + hn::Set(doubles, p.shift[i]);
      }
      const auto scale = hn::Set(doubles, l.focal) /
                         (hn::Set(doubles, l.distance) - hn::Set(doubles, l.taper) * view[2]);
      const auto screen_x = hn::Set(doubles, l.center.x) + view[0] * scale;
      const auto screen_y = hn::Set(doubles, l.center.y) - view[1] * scale;
      const auto nearness =
          (view[2] - hn::Set(doubles, l.far_z)) * scale * hn::Set(doubles, l.far_scale);
      hn::StoreU(hn::DemoteTo(narrow, screen_x), narrow, out_x + out + lane);
      hn::StoreU(hn::DemoteTo(narrow, screen_y), narrow, out_y + out + lane);
      hn::StoreU(hn::DemoteTo(narrow, nearness), narrow, out_nearness + out + lane);
    }
    out += block_size;
  }
}

bool all_above(const float* first, int stride, Size size, float limit) {
  for (int row = 0; row < size.height; ++row, first += stride) {
    for (int column = 0; column < size.width; column += lanes) {
      const auto within = for_floats(hn::Iota(ints, 0) < all(size.width - column));
      if (!hn::AllFalse(floats, hn::And(within, load(first + column) <= all(limit)))) return false;
    }
  }
  return true;
}

void fill_words(void* first, std::size_t count, std::uint32_t value) {
  auto* const words = static_cast<std::uint32_t*>(first);
  std::size_t done = 0;
#pragma GCC unroll 4
  for (; done + lanes <= count; done += lanes) store(all(value), words + done);
  for (; done < count; ++done) std::memcpy(words + done, &value, sizeof value);
}

void plot_edges(Ink& ink, const ScreenDots& dots, std::span<const EdgeEnds> edges,
                const Pixel* inks) {
  for (std::size_t first = 0; first < edges.size(); first += lanes) {
    Block<std::int32_t> some_ends{};
    Block<Pixel> some_inks{};
    if (first + lanes <= edges.size()) {
      std::memcpy(some_ends.data(), &edges[first], lanes * sizeof(EdgeEnds));
      std::memcpy(some_inks.data(), inks + first, lanes * sizeof(Pixel));
    } else {
      std::memcpy(some_ends.data(), &edges[first], (edges.size() - first) * sizeof(EdgeEnds));
      std::memcpy(some_inks.data(), inks + first, (edges.size() - first) * sizeof(Pixel));
    }
    plot_edge_lanes(ink, dots, load(some_ends.data()), load(some_inks.data()));
  }
}

void lay_ink(Pixel* inks, Pixel* pixels, std::size_t count, bool smooth) {
  std::size_t done = 0;
  for (; done + lanes <= count; done += lanes) lay_ink_lanes(inks + done, pixels + done, smooth);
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

HWY_EXPORT(project_dots);
void project_dots(const Lens& lens, const Placement& placement, const Cluster& cluster,
                  ScreenDots& dots) {
  HWY_DYNAMIC_DISPATCH(project_dots)(lens, placement, cluster, dots);
}

HWY_EXPORT(all_above);
bool all_above(const float* first, int stride, Size size, float limit) {
  return HWY_DYNAMIC_DISPATCH(all_above)(first, stride, size, limit);
}

HWY_EXPORT(fill_words);
void fill_words(void* first, std::size_t count, std::uint32_t value) {
  HWY_DYNAMIC_DISPATCH(fill_words)(first, count, value);
}

HWY_EXPORT(plot_edges);
void plot_edges(Ink& ink, const ScreenDots& dots, std::span<const EdgeEnds> edges,
                const Pixel* inks) {
  HWY_DYNAMIC_DISPATCH(plot_edges)(ink, dots, edges, inks);
}

HWY_EXPORT(lay_ink);
void lay_ink(Pixel* inks, Pixel* pixels, std::size_t count, bool smooth) {
  HWY_DYNAMIC_DISPATCH(lay_ink)(inks, pixels, count, smooth);
}

}  // namespace ved::render
#endif
