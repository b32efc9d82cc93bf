// Kernels that do one thing to a whole array of dots or pixels, an element in each lane.

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/simd/array_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ved::render::HWY_NAMESPACE {

void project_dots(const Projector& projector, const Placement& placement, const Cluster& cluster,
                  ScreenDots& dots) {
  const hn::CappedTag<double, block_size> doubles;
  const hn::Rebind<float, decltype(doubles)> narrow;
  // Copies, which the stores below cannot be suspected of changing.
  const Projector l = projector;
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
          (view[2] - hn::Set(doubles, l.zero_z)) * scale * hn::Set(doubles, l.zero_scale);
      hn::StoreU(hn::DemoteTo(narrow, screen_x), narrow, out_x + out + lane);
      hn::StoreU(hn::DemoteTo(narrow, screen_y), narrow, out_y + out + lane);
      hn::StoreU(hn::DemoteTo(narrow, nearness), narrow, out_nearness + out + lane);
    }
    out += block_size;
  }
}

bool all_above(const float* first, int stride, Size size, float limit) {
  for (int row = 0; row < size.height; ++row, first += stride) {
    if (size.width < lanes) {
      if (*std::min_element(first, first + size.width) <= limit) return false;
      continue;
    }
    Floats least = load(first + size.width - lanes);
    for (int column = 0; column + lanes < size.width; column += lanes) {
      least = hn::Min(least, load(first + column));
    }
    if (!hn::AllTrue(floats, least > all(limit))) return false;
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

}  // namespace ved::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ved::render {

HWY_EXPORT(project_dots);
void project_dots(const Projector& projector, const Placement& placement, const Cluster& cluster,
                  ScreenDots& dots) {
  HWY_DYNAMIC_DISPATCH(project_dots)(projector, placement, cluster, dots);
}

HWY_EXPORT(all_above);
bool all_above(const float* first, int stride, Size size, float limit) {
  return HWY_DYNAMIC_DISPATCH(all_above)(first, stride, size, limit);
}

HWY_EXPORT(fill_words);
void fill_words(void* first, std::size_t count, std::uint32_t value) {
  HWY_DYNAMIC_DISPATCH(fill_words)(first, count, value);
}

}  // namespace ved::render
#endif
