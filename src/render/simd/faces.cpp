// The scanline filler of scanline.cpp, for a vector of convex quads at a time.

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/simd/faces.cpp"
#include <hwy/foreach_target.h>

#include "render/simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ved::render::HWY_NAMESPACE {
namespace {

/// A canvas, copied to where the compiler can keep it in registers.
class SpanWriter {
 public:
  explicit SpanWriter(Canvas& canvas)
      : nearness_(canvas.nearness.data()),
        tags_(canvas.tags.data()),
        colors_(canvas.colors.data()),
        leeway_(canvas.leeway) {}

  HWY_INLINE void fill(const Span& span) const {
    const Ints tag = all(span.tag);
    int done = 0;
    do {
      const int at = span.start + done;
      const Ints step = hn::Iota(ints, 0) + all(done);
      const Floats nearness = all(span.nearness) + all(span.slope) * to_floats(step);
      const Floats old_nearness = load(nearness_ + at);
      const Ints old_tag = load(tags_ + at);
      const Floats doubt = nearness * all(Canvas::coplanar) + all(leeway_);
      const Floats claim =
          nearness + hn::IfThenElse(for_floats(tag > old_tag), doubt, hn::Neg(doubt));
      const auto wins = hn::And(for_ints(claim > old_nearness), step < all(span.length));
      store(hn::IfThenElse(for_floats(wins), nearness, old_nearness), nearness_ + at);
      store(hn::IfThenElse(wins, tag, old_tag), tags_ + at);
      store(hn::IfThenElse(wins, all(span.color), load(colors_ + at)), colors_ + at);
      done += lanes;
    } while (done < span.length);
  }

 private:
  float* nearness_;
  Tag* tags_;
  Pixel* colors_;
  float leeway_;
};

HWY_INLINE Floats first_pixels_from(Floats coordinates) {
  return hn::Ceil(coordinates - all(0.5F));
}

/// A job's constants, as floats.
struct QuadSetup {
  QuadSetup(const Canvas& canvas, const QuadJob& quad_job)
      : job(quad_job),
        top(canvas.box.top),
        bottom(canvas.box.bottom),
        turn(job.sighting.placement->turn),
        center(job.lens.center),
        spread(job.lens.taper / job.lens.focal),
        far_scale(job.lens.far_scale),
        light(job.paints.light.direction * job.paints.light.maximum *
              (1 - job.paints.light.ambient)),
        ambient(job.paints.light.ambient * job.paints.light.maximum) {}

  const QuadJob& job;
  float top, bottom;
  glm::mat3 turn;
  glm::vec2 center;
  float spread, far_scale;
  glm::vec3 light;
  float ambient;
};

HWY_INLINE Ints shade_quads(const QuadSetup& setup, Ints ramp, hn::Mask<FloatLanes> front,
                            Floats toward_light) {
  const Paints& paints = setup.job.paints;
  const Floats brightness =
      all(setup.ambient) +
      hn::Max(hn::IfThenElse(front, toward_light, hn::Neg(toward_light)), all(0.0F));
  const Ints opaque = all(to_pixel({}));
  if (!paints.back_faces || hn::AllTrue(floats, front)) {
    if (const auto& only = setup.job.sighting.cluster->only_ramp) {
      return mix_colors(all(paints.shadow[*only]), all(paints.lit[*only]), brightness) | opaque;
    }
  } else {
    ramp += hn::IfThenZeroElse(for_ints(front), all(static_cast<int>(paints.ramp_count)));
  }
  return mix_colors(gather(paints.shadow.data(), ramp), gather(paints.lit.data(), ramp),
                    brightness) |
         opaque;
}

/// Readies one vector of quads for scanning. False if none of them shows in the canvas's rows.
HWY_INLINE bool set_up_quads(const QuadSetup& setup, const QuadBlock& quads, int lane,
                             QuadScan& scan) {
  const QuadJob& job = setup.job;
  std::array<Ints, 4> corner;
  std::array<Floats, 4> y;
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) {
    corner[i] = load(&quads.corners[i][lane]);
    y[i] = gather(job.dots.y.data(), corner[i]);
  }
  const Floats highest = hn::Min(hn::Min(y[0], y[1]), hn::Min(y[2], y[3]));
  const Floats lowest = hn::Max(hn::Max(y[0], y[1]), hn::Max(y[2], y[3]));
  const Floats first_row = hn::Max(first_pixels_from(highest), all(setup.top));
  const Floats end_row = hn::Min(first_pixels_from(lowest), all(setup.bottom));
  auto shown = first_row < end_row;
  if (hn::AllFalse(floats, shown)) return false;

  std::array<Floats, 3> normal;
#pragma GCC unroll 3
  for (int i = 0; i < 3; ++i) {
    normal[i] = all(setup.turn[0][i]) * load(&quads.normal[0][lane]) +
                all(setup.turn[1][i]) * load(&quads.normal[1][lane]) +
                all(setup.turn[2][i]) * load(&quads.normal[2][lane]);
  }
  std::array<Floats, 4> x;
  x[0] = gather(job.dots.x.data(), corner[0]);
  const Floats facing = normal[2] + all(setup.spread) * (normal[1] * (y[0] - all(setup.center.y)) -
                                                         normal[0] * (x[0] - all(setup.center.x)));
  const auto front = facing > all(0.0F);
  const auto open_back =
      hn::And(facing < all(0.0F), for_floats(load(&quads.backed[lane]) == all(0)));
  shown = hn::And(shown, job.paints.back_faces ? hn::Or(front, open_back) : front);
  if (hn::AllFalse(floats, shown)) return false;
  store(first_row + all(0.5F), &scan.y[lane]);
  store(hn::IfThenElseZero(shown, end_row), &scan.end_y[lane]);

#pragma GCC unroll 3
  for (int i = 1; i < 4; ++i) x[i] = gather(job.dots.x.data(), corner[i]);
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) {
    const int next = (i + 1) % 4;
    store(y[i], &scan.corner_y[i][lane]);
    store(hn::IfThenElse(y[i] < y[next], x[i], x[next]), &scan.top_x[i][lane]);
    store(hn::Min(y[i], y[next]), &scan.top_y[i][lane]);
    store((x[next] - x[i]) / (y[next] - y[i]), &scan.slant[i][lane]);
  }

  const Floats nearness = gather(job.dots.nearness.data(), corner[0]);
  const Floats steepness = (nearness * all(setup.spread) + all(setup.far_scale)) /
                           hn::CopySignToAbs(hn::Max(hn::Abs(facing), all(grazing)), facing);
  store(x[0] - all(0.5F), &scan.anchor_x[lane]);
  store(y[0], &scan.anchor_y[lane]);
  store(nearness, &scan.anchor_nearness[lane]);
  store(hn::Neg(normal[0]) * steepness, &scan.slope_x[lane]);
  store(normal[1] * steepness, &scan.slope_y[lane]);

  Ints number = load(&quads.polygon[lane]) + all(job.sighting.placement->first_number);
  if (job.ranks != nullptr) number = gather(job.ranks, number);
  store(number | hn::IfThenElseZero(for_ints(front), all(front_tag)), &scan.tag[lane]);
  const Floats toward_light = normal[0] * all(setup.light.x) + normal[1] * all(setup.light.y) +
                              normal[2] * all(setup.light.z);
  store(shade_quads(setup, load(&quads.ramp[lane]), front, toward_light), &scan.color[lane]);
  return true;
}

/// Finds each quad's span in its current row, and moves on to the next. Returns which have one.
HWY_INLINE auto scan_row(const PixelBox& box, int stride, QuadScan& scan, int lane) {
  const Floats y = load(&scan.y[lane]);
  std::array<hn::Mask<FloatLanes>, 4> passed;
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) passed[i] = load(&scan.corner_y[i][lane]) <= y;
  Floats left = all(1e9F);
  Floats right = all(-1e9F);
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) {
    const auto crosses = hn::Xor(passed[i], passed[(i + 1) % 4]);
    const Floats x =
        load(&scan.top_x[i][lane]) + (y - load(&scan.top_y[i][lane])) * load(&scan.slant[i][lane]);
    left = hn::IfThenElse(crosses, hn::Min(left, x), left);
    right = hn::IfThenElse(crosses, hn::Max(right, x), right);
  }
  left = hn::Max(first_pixels_from(left), all(static_cast<float>(box.left)));
  right = hn::Min(first_pixels_from(right), all(static_cast<float>(box.right)));

  store(y + all(1.0F), &scan.y[lane]);
  const Floats row = y - all(static_cast<float>(box.top) + 0.5F);
  store(hn::NearestInt(row * all(static_cast<float>(stride)) +
                       (left - all(static_cast<float>(box.left)))),
        &scan.start[lane]);
  store(hn::NearestInt(right - left), &scan.length[lane]);
  store(load(&scan.anchor_nearness[lane]) +
            (load(&scan.slope_x[lane]) * (left - load(&scan.anchor_x[lane])) +
             load(&scan.slope_y[lane]) * (y - load(&scan.anchor_y[lane]))),
        &scan.nearness[lane]);
  return for_ints(hn::And(left < right, y < load(&scan.end_y[lane])));
}

}  // namespace

void fill_spans(Canvas& canvas, std::span<const Span> spans) {
  const SpanWriter writer(canvas);
  for (const Span& span : spans) writer.fill(span);
}

void fill_quads(Canvas& canvas, const QuadJob& job, QuadScratch& scratch) {
  const std::vector<QuadBlock>& quads = job.sighting.cluster->quads;
  if (scratch.scans.size() < quads.size()) {
    scratch.scans.resize(quads.size());
    scratch.unfinished.resize(quads.size() * block_size + 1);
    scratch.ready.resize((quads.size() + 1) * block_size);
  }
  QuadScan* const scans = scratch.scans.data();
  std::int32_t* const unfinished = scratch.unfinished.data();  // The first quad of each vector.
  std::int32_t* const ready = scratch.ready.data();            // Quads with a span to fill.

  const QuadSetup setup(canvas, job);
  std::size_t unfinished_count = 0;
  for (std::size_t quad = 0; quad < quads.size() * block_size; quad += lanes) {
    unfinished[unfinished_count] = quad;
    unfinished_count +=
        set_up_quads(setup, quads[quad / block_size], quad % block_size, scans[quad / block_size]);
  }

  // Each round takes every quad one row further down.
  const SpanWriter writer(canvas);
  const PixelBox box = canvas.box;
  const int stride = canvas.stride;
  while (unfinished_count > 0) {
    std::size_t ready_count = 0;
    const std::size_t count = std::exchange(unfinished_count, 0);
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t quad = unfinished[i];
      QuadScan& scan = scans[quad / block_size];
      const int lane = lanes == block_size ? 0 : quad % block_size;
      ready_count +=
          hn::CompressStore(hn::Iota(ints, 0) + all(quad), scan_row(box, stride, scan, lane), ints,
                            ready + ready_count);
      unfinished[unfinished_count] = quad;
      unfinished_count += !hn::AllFalse(floats, load(&scan.y[lane]) < load(&scan.end_y[lane]));
    }
    for (std::size_t i = 0; i < ready_count; ++i) {
      const std::uint32_t quad = ready[i];
      const QuadScan& scan = scans[quad / block_size];
      const std::size_t lane = quad % block_size;
      writer.fill({scan.start[lane], scan.length[lane], scan.nearness[lane], scan.slope_x[lane],
                   scan.tag[lane], scan.color[lane]});
    }
  }
}

}  // namespace ved::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ved::render {

HWY_EXPORT(fill_spans);
void fill_spans(Canvas& canvas, std::span<const Span> spans) {
  HWY_DYNAMIC_DISPATCH(fill_spans)(canvas, spans);
}

HWY_EXPORT(fill_quads);
void fill_quads(Canvas& canvas, const QuadJob& job, QuadScratch& scratch) {
  HWY_DYNAMIC_DISPATCH(fill_quads)(canvas, job, scratch);
}

}  // namespace ved::render
#endif
