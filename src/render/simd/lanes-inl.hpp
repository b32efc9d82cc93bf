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

HWY_INLINE auto for_ints(hn::Mask<FloatLanes> mask) { return hn::RebindMask(ints, mask); }
HWY_INLINE auto for_floats(hn::Mask<IntLanes> mask) { return hn::RebindMask(floats, mask); }

/// The nearest integer, for values within four million of zero. Adding this constant leaves it in
/// the low bits, which is quicker than a conversion that must also saturate.
HWY_INLINE Ints whole(Floats values) {
  const Floats shift = all(12582912.0F);
  return hn::BitCast(ints, values + shift) - hn::BitCast(ints, shift);
}

HWY_INLINE Ints choose(hn::Mask<FloatLanes> mask, Ints yes, Ints no) {
  return hn::BitCast(ints, hn::IfThenElse(mask, hn::BitCast(floats, yes), hn::BitCast(floats, no)));
}

HWY_INLINE Floats clamp(Floats values, float low, float high) {
  return hn::Min(hn::Max(values, all(low)), all(high));
}

/// For each mask of a block, the lanes that are set in it.
inline constexpr auto set_lanes = [] {
  std::array<Block<std::uint8_t>, 1 << block_size> table{};
  for (std::size_t mask = 0; mask < table.size(); ++mask) {
    std::size_t count = 0;
    for (std::uint8_t lane = 0; lane < block_size; ++lane) {
      if ((mask >> lane & 1) != 0) table[mask][count++] = lane;
    }
  }
  return table;
}();

/// Appends `first` + lane for each lane that is set. The list needs room for a whole vector.
/// Highway 1.0's CompressStore would do, but copies its table on every call.
HWY_INLINE void append_lanes(hn::Mask<FloatLanes> mask, std::int32_t first, std::int32_t*& list) {
  Block<std::uint8_t> bits{};
  hn::StoreMaskBits(floats, mask, bits.data());
  store(load(set_lanes[bits[0]].data()) + all(first), list);
  list += hn::CountTrue(floats, mask);
}

/// The channel that starts at a bit of the pixels.
template <int Bit>
HWY_INLINE Floats channel(Ints pixels) {
  return to_floats(hn::And(hn::ShiftRight<Bit>(pixels), all(255)));
}

template <int Bit>
HWY_INLINE Ints mix_channel(Ints from, Ints to, Floats share) {
  const Floats start = channel<Bit>(from);
  return hn::ShiftLeft<Bit>(whole(start + (channel<Bit>(to) - start) * share + all(1e-3F)));
}

/// Red, green and blue, with halves rounded up, and no alpha.
HWY_INLINE Ints mix_colors(Ints from, Ints to, Floats share) {
  return mix_channel<0>(from, to, share) | mix_channel<8>(from, to, share) |
         mix_channel<16>(from, to, share);
}

}  // namespace ved::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
