// Highway reads this header once per instruction set, so its guard toggles.
#if defined(VED_RENDER_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VED_RENDER_LANES_INL
#undef VED_RENDER_LANES_INL
#else
#define VED_RENDER_LANES_INL
#endif

#include <hwy/highway.h>

#include "render/simd/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace ved::render::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A vector holds a block, or an equal part of one.
using FloatLanes = hn::CappedTag<float, block_size>;
using IntLanes = hn::RebindToSigned<FloatLanes>;
using Floats = hn::Vec<FloatLanes>;
using Ints = hn::Vec<IntLanes>;
inline constexpr FloatLanes floats;
inline constexpr IntLanes ints;
inline constexpr int lanes = hn::MaxLanes(floats);

HWY_INLINE Floats all(float value) { return hn::Set(floats, value); }
HWY_INLINE Floats all(double value) { return all(static_cast<float>(value)); }
HWY_INLINE Ints all(std::int32_t value) { return hn::Set(ints, value); }
HWY_INLINE Ints all(Pixel value) { return all(static_cast<std::int32_t>(value)); }

HWY_INLINE Floats load(const float* from) { return hn::LoadU(floats, from); }
HWY_INLINE Ints load(const std::int32_t* from) { return hn::LoadU(ints, from); }
HWY_INLINE Ints load(const Pixel* from) {
  return load(reinterpret_cast<const std::int32_t*>(from));
}
HWY_INLINE Ints load(const std::uint16_t* from) {
  return hn::PromoteTo(ints, hn::LoadU(hn::Rebind<std::uint16_t, IntLanes>(), from));
}
HWY_INLINE Ints load(const std::uint8_t* from) {
  return hn::PromoteTo(ints, hn::LoadU(hn::Rebind<std::uint8_t, IntLanes>(), from));
}

HWY_INLINE void store(Floats values, float* to) { hn::StoreU(values, floats, to); }
HWY_INLINE void store(Ints values, std::int32_t* to) { hn::StoreU(values, ints, to); }
HWY_INLINE void store(Ints values, Pixel* to) {
  store(values, reinterpret_cast<std::int32_t*>(to));
}

HWY_INLINE Floats gather(const float* from, Ints at) { return hn::GatherIndex(floats, from, at); }
HWY_INLINE Ints gather(const std::int32_t* from, Ints at) {
  return hn::GatherIndex(ints, from, at);
}
HWY_INLINE Ints gather(const Pixel* from, Ints at) {
  return gather(reinterpret_cast<const std::int32_t*>(from), at);
}

HWY_INLINE Floats to_floats(Ints values) { return hn::ConvertTo(floats, values); }
HWY_INLINE Ints to_ints(Floats values) { return hn::ConvertTo(ints, values); }
HWY_INLINE auto for_ints(hn::Mask<FloatLanes> mask) { return hn::RebindMask(ints, mask); }
HWY_INLINE auto for_floats(hn::Mask<IntLanes> mask) { return hn::RebindMask(floats, mask); }

/// The channel that starts at a bit of the pixels.
template <int Bit>
HWY_INLINE Floats channel(Ints pixels) {
  return to_floats(hn::And(hn::ShiftRight<Bit>(pixels), all(255)));
}

template <int Bit>
HWY_INLINE Ints mix_channel(Ints from, Ints to, Floats share) {
  const Floats start = channel<Bit>(from);
  return hn::ShiftLeft<Bit>(
      hn::NearestInt(start + (channel<Bit>(to) - start) * share + all(1e-3F)));
}

/// Red, green and blue, with halves rounded up, and no alpha.
HWY_INLINE Ints mix_colors(Ints from, Ints to, Floats share) {
  return mix_channel<0>(from, to, share) | mix_channel<8>(from, to, share) |
         mix_channel<16>(from, to, share);
}

}  // namespace ved::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
