// When every dot moves, as in a morph, most of a frame goes into finding the quads' normals again.
// Each lane takes one quad.

#include "render/simd/shape_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/simd/shape_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ved::render::HWY_NAMESPACE {
namespace {

constexpr hn::CappedTag<double, block_size> doubles;
using Doubles = hn::Vec<decltype(doubles)>;

struct Vectors {
  Doubles x, y, z;
};

HWY_INLINE Vectors vectors_at(const DotBlock& block, std::size_t lane) {
  return {hn::LoadU(doubles, &block.x[lane]), hn::LoadU(doubles, &block.y[lane]),
          hn::LoadU(doubles, &block.z[lane])};
}

HWY_INLINE Vectors minus(const Vectors& a, const Vectors& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

HWY_INLINE Doubles dot(const Vectors& a, const Vectors& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE Vectors cross(const Vectors& a, const Vectors& b) {
  return {a.y * b.z - b.y * a.z, a.z * b.x - b.z * a.x, a.x * b.y - b.x * a.y};
}

HWY_INLINE void store_unit(const Vectors& way, std::array<Block<float>, 3>& out, std::size_t lane) {
  const hn::Rebind<float, decltype(doubles)> narrow;
  const Doubles least = hn::Set(doubles, std::numeric_limits<double>::min());
  const Doubles scale = hn::Set(doubles, 1) / hn::Sqrt(hn::Max(dot(way, way), least));
  hn::StoreU(hn::DemoteTo(narrow, way.x * scale), narrow, &out[0][lane]);
  hn::StoreU(hn::DemoteTo(narrow, way.y * scale), narrow, &out[1][lane]);
  hn::StoreU(hn::DemoteTo(narrow, way.z * scale), narrow, &out[2][lane]);
}

HWY_INLINE void measure_lanes(const CornerBlock& corners, std::size_t lane, MeasureBlock& out) {
  const Vectors a = vectors_at(corners[0], lane);
  const Vectors b = minus(vectors_at(corners[1], lane), a);
  const Vectors c = minus(vectors_at(corners[2], lane), a);
  const Vectors d = minus(vectors_at(corners[3], lane), a);
  const Vectors normal = cross(c, minus(d, b));
  const Doubles length_squared = dot(normal, normal);
  // Both diagonals lie across the normal, so the whole warp is the height of one over the other.
  const Doubles height = dot(b, normal);
  const Doubles extent_squared = hn::Max(dot(b, b), hn::Max(dot(c, c), dot(d, d)));
  const Doubles most =
      hn::Set(doubles, fold_tolerance * fold_tolerance) * extent_squared * length_squared;
  // It is convex if each diagonal cuts it into two triangles that face its way.
  const Vectors fold = cross(b, c);
  const Doubles one = dot(fold, normal);
  const Doubles other = dot(cross(b, d), normal);
  const Doubles share = hn::Min(hn::Min(one, other), length_squared - hn::Max(one, other));
  const auto convex =
      hn::And(share >= hn::Zero(doubles),
              length_squared >= hn::Set(doubles, std::numeric_limits<double>::min()));
  const auto flat = height * height <= most;
  // The margins leave all that rounding could decide to the triangulator.
  const auto folded = hn::And(
      height * height > hn::Set(doubles, 1.001) * most,
      share * share > hn::Set(doubles, 1e-12) * extent_squared * extent_squared * length_squared);

  const Doubles kind = hn::IfThenElse(
      flat, hn::Set(doubles, static_cast<int>(QuadKind::flat)),
      hn::IfThenElseZero(folded, hn::Set(doubles, static_cast<int>(QuadKind::folded))));
  const hn::Rebind<std::int32_t, decltype(doubles)> whole;
  hn::StoreU(hn::DemoteTo(whole, hn::IfThenElseZero(convex, kind)), whole, &out.kind[lane]);
  store_unit({hn::IfThenElse(flat, normal.x, fold.x), hn::IfThenElse(flat, normal.y, fold.y),
              hn::IfThenElse(flat, normal.z, fold.z)},
             out.normals[0], lane);
  if (!hn::AllFalse(doubles, folded)) store_unit(cross(c, d), out.normals[1], lane);
}

}  // namespace

void measure_quads(std::span<const CornerBlock> quads, MeasureBlock* measures) {
  for (std::size_t block = 0; block < quads.size(); ++block) {
    for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(doubles))
      measure_lanes(quads[block], lane, measures[block]);
  }
}

}  // namespace ved::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ved::render {

HWY_EXPORT(measure_quads);
void measure_quads(std::span<const CornerBlock> quads, MeasureBlock* measures) {
  HWY_DYNAMIC_DISPATCH(measure_quads)(quads, measures);
}

}  // namespace ved::render
#endif
