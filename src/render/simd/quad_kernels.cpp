// The scanline filler of pipeline/scanline.cpp, for a vector of convex quads at a time.
//
// The idea: in a fine model a polygon covers a few pixels, so the time goes into setting it up, not
// into filling. Each lane of a vector therefore takes one quad, and culls, shades and measures it.
// A convex quad has one span in each row, so all lanes step down a row together, and their spans
// are written one by one. A quad that holds no pixel's center is dropped before any division.

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/simd/quad_kernels.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "render/simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ved::render::HWY_NAMESPACE {
namespace {

/// A canvas, copied to where the compiler can keep it in registers.
class SpanWriter {
 public:
  explicit SpanWriter(const Canvas& canvas)
      : canvas_(canvas), last_vector_(std::max(canvas.index(0, canvas.box.bottom) - lanes, 0)) {}

  /// The depth test: the greater tag has the benefit of the doubt.
  HWY_INLINE void fill_pixel(int at, float nearness, Tag tag, Pixel color) const {
    const float doubt = canvas_.doubt(nearness);
    const std::array<float, 2> claims{nearness - doubt, nearness + doubt};
    if (claims[tag > canvas_.tags[at] ? 1 : 0] > canvas_.nearness[at]) {
      canvas_.nearness[at] = nearness;
      canvas_.tags[at] = tag;
      canvas_.colors[at] = color;
    }
  }

  /// The same by vectors, which put back what they find outside the span.
  HWY_INLINE void fill(const Span& span) const {
    const int end = span.start + span.length;
    int at = span.start;
    if (HWY_LIKELY(end <= last_vector_)) {
      do {
        const Ints step = hn::Iota(ints, 0) + all(at - span.start);
        fill_vector(span, at, to_floats(step), step < all(span.length));
        at += lanes;
      } while (at < end);
    }
    // The next band may be another thread's.
    for (; at < end; ++at) {
      fill_pixel(at, span.nearness + span.slope * static_cast<float>(at - span.start), span.tag,
                 span.color);
    }
  }

 private:
  HWY_INLINE void fill_vector(const Span& span, int at, Floats step,
                              hn::Mask<IntLanes> inside) const {
    const Ints tag = all(span.tag);
    const Floats nearness = all(span.nearness) + all(span.slope) * step;
    const Floats old_nearness = load(canvas_.nearness + at);
    const Ints old_tag = load(canvas_.tags + at);
    const Floats doubt = hn::Abs(nearness) * all(Canvas::coplanar) + all(canvas_.leeway);
    const Floats claim =
        hn::IfThenElse(for_floats(tag > old_tag), nearness + doubt, nearness - doubt);
    const auto wins = hn::And(claim > old_nearness, for_floats(inside));
    store(hn::IfThenElse(wins, nearness, old_nearness), canvas_.nearness + at);
    store(choose(wins, tag, old_tag), canvas_.tags + at);
    store(choose(wins, all(span.color), load(canvas_.colors + at)), canvas_.colors + at);
  }

  Canvas canvas_;
  int last_vector_;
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
        turn(job.visible.placement->normal_turn),
        center(job.projector.center),
        spread(job.projector.taper / job.projector.focal),
        zero_scale(job.projector.zero_scale),
        light(job.shading.beam * job.shading.light.maximum * (1 - job.shading.light.ambient)),
        ambient(job.shading.light.ambient * job.shading.light.maximum),
        brightest(job.shading.light.full_front ? job.shading.light.maximum : 2) {}

  const QuadJob& job;
  float top, bottom;
  glm::mat3 turn;
  glm::vec2 center;
  float spread, zero_scale;
  glm::vec3 light;
  float ambient;
  float brightest;  ///< Only a light with a full front can pass its maximum.
};

HWY_INLINE Ints shade_quads(const QuadSetup& setup, Ints ramp, hn::Mask<FloatLanes> front,
                            Floats toward_light) {
  const Shading& shading = setup.job.shading;
  const Floats brightness =
      hn::Min(all(setup.ambient) +
                  hn::Max(hn::IfThenElse(front, toward_light, hn::Neg(toward_light)), all(0.0F)),
              all(setup.brightest));
  const Ints opaque = all(to_pixel({}));
  if (!shading.back_faces || hn::AllTrue(floats, front)) {
    if (const auto& only = setup.job.visible.cluster->only_ramp) {
      return mix_colors(all(shading.shadow[*only]), all(shading.lit[*only]), brightness) | opaque;
    }
  } else {
    ramp += hn::IfThenZeroElse(for_ints(front), all(static_cast<int>(shading.ramp_count)));
  }
  return mix_colors(gather(shading.shadow.data(), ramp), gather(shading.lit.data(), ramp),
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

  // The same for columns, with a margin for the rounding of crossings.
  std::array<Floats, 4> x;
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) x[i] = gather(job.dots.x.data(), corner[i]);
  const Floats leftmost = hn::Min(hn::Min(x[0], x[1]), hn::Min(x[2], x[3])) - all(1.0F / 64);
  const Floats rightmost = hn::Max(hn::Max(x[0], x[1]), hn::Max(x[2], x[3])) + all(1.0F / 64);
  shown = hn::And(shown, first_pixels_from(leftmost) < first_pixels_from(rightmost));
  if (hn::AllFalse(floats, shown)) return false;

  std::array<Floats, 3> normal;
#pragma GCC unroll 3
  for (int i = 0; i < 3; ++i) {
    normal[i] = all(setup.turn[0][i]) * load(&quads.normal[0][lane]) +
                all(setup.turn[1][i]) * load(&quads.normal[1][lane]) +
                all(setup.turn[2][i]) * load(&quads.normal[2][lane]);
  }
  if (HWY_UNLIKELY(job.visible.placement->distorts)) {
    const Floats squared = normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2];
    const Floats length = hn::Sqrt(hn::Max(squared, all(std::numeric_limits<float>::min())));
    for (Floats& part : normal) part = part / length;
  }

  const Floats facing = normal[2] + all(setup.spread) * (normal[1] * (y[0] - all(setup.center.y)) -
                                                         normal[0] * (x[0] - all(setup.center.x)));
  const auto front = facing > all(0.0F);
  const auto open_back =
      hn::And(facing < all(0.0F), for_floats(load(&quads.backed[lane]) == all(0)));
  shown = hn::And(shown, job.shading.back_faces ? hn::Or(front, open_back) : front);
  if (hn::AllFalse(floats, shown)) return false;
  store(first_row + all(0.5F), &scan.y[lane]);
  store(hn::IfThenElseZero(shown, end_row), &scan.end_y[lane]);

#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) {
    const int next = (i + 1) % 4;
    store(y[i], &scan.corner_y[i][lane]);
    store(hn::IfThenElse(y[i] < y[next], x[i], x[next]), &scan.top_x[i][lane]);
    store(hn::Min(y[i], y[next]), &scan.top_y[i][lane]);
    store((x[next] - x[i]) / (y[next] - y[i]), &scan.slant[i][lane]);
  }

  const Floats nearness = gather(job.dots.nearness.data(), corner[0]);
  const Floats steepness = (nearness * all(setup.spread) + all(setup.zero_scale)) /
                           hn::CopySignToAbs(hn::Max(hn::Abs(facing), all(grazing)), facing);
  store(x[0] - all(0.5F), &scan.anchor_x[lane]);
  store(y[0], &scan.anchor_y[lane]);
  store(nearness, &scan.anchor_nearness[lane]);
  store(hn::Neg(normal[0]) * steepness, &scan.slope_x[lane]);
  store(normal[1] * steepness, &scan.slope_y[lane]);

  Ints number = load(&quads.polygon[lane]) + all(job.visible.placement->first_number);
  if (job.ranks != nullptr) number = gather(job.ranks, number);
  store(number | hn::IfThenElseZero(for_ints(front), all(front_tag)), &scan.tag[lane]);
  const Floats toward_light = normal[0] * all(setup.light.x) + normal[1] * all(setup.light.y) +
                              normal[2] * all(setup.light.z);
  store(shade_quads(setup, load(&quads.ramp[lane]), front, toward_light), &scan.color[lane]);
  return true;
}

/// Finds each quad's span in its current row, and moves on to the next. Returns their lengths.
HWY_INLINE Floats scan_row(const PixelBox& box, QuadScan& scan, int lane) {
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
  const Floats width = all(static_cast<float>(box.right));
  left = hn::Max(first_pixels_from(left), all(0.0F));
  right = hn::Min(first_pixels_from(right), width);

  store(y + all(1.0F), &scan.y[lane]);
  store(whole((y - all(static_cast<float>(box.top) + 0.5F)) * width + left), &scan.start[lane]);
  store(whole(right - left), &scan.length[lane]);
  store(load(&scan.anchor_nearness[lane]) +
            (load(&scan.slope_x[lane]) * (left - load(&scan.anchor_x[lane])) +
             load(&scan.slope_y[lane]) * (y - load(&scan.anchor_y[lane]))),
        &scan.nearness[lane]);
  return hn::IfThenElseZero(y < load(&scan.end_y[lane]), right - left);
}

HWY_INLINE void prefetch(const DotBlock& dots) {
  for (const Block<double>* values : {&dots.x, &dots.y, &dots.z}) hwy::Prefetch(values);
}

/// Lists the first quad of each vector that shows, and returns the list's end.
std::int32_t* set_up_cluster(const Canvas& canvas, const QuadJob& job, QuadScan* scans,
                             std::int32_t* list) {
  const QuadSetup setup(canvas, job);
  const std::span<const QuadBlock> quads = job.visible.cluster->quads;
  for (std::size_t quad = 0; quad < quads.size() * block_size; quad += lanes) {
    if (quad / block_size < job.upcoming.size()) prefetch(job.upcoming[quad / block_size]);
    *list = quad;
    list +=
        set_up_quads(setup, quads[quad / block_size], quad % block_size, scans[quad / block_size]);
  }
  return list;
}

/// Writes the current row of the listed quads. Most of a fine model's spans are single pixels.
HWY_NOINLINE void fill_round(const Canvas& canvas, const QuadScan* scans,
                             std::span<const std::int32_t> single,
                             std::span<const std::int32_t> longer) {
  const SpanWriter writer(canvas);
  for (const std::uint32_t quad : single) {
    const QuadScan& scan = scans[quad / block_size];
    const std::size_t lane = quad % block_size;
    writer.fill_pixel(scan.start[lane], scan.nearness[lane], scan.tag[lane], scan.color[lane]);
  }
  for (const std::uint32_t quad : longer) {
    const QuadScan& scan = scans[quad / block_size];
    const std::size_t lane = quad % block_size;
    writer.fill({scan.start[lane], scan.length[lane], scan.nearness[lane], scan.slope_x[lane],
                 scan.tag[lane], scan.color[lane]});
  }
}

}  // namespace

void fill_spans(Canvas& canvas, std::span<const Span> spans) {
  const SpanWriter writer(canvas);
  for (const Span& span : spans) {
    if (span.length > 0) writer.fill(span);
  }
}

void fill_quads(Canvas& canvas, const QuadJob& job, QuadScratch& scratch) {
  scratch.make_room(job.visible.cluster->quads.size());
  QuadScan* const scans = scratch.scans.data();
  std::int32_t* const unfinished = scratch.unfinished.data();
  std::int32_t* unfinished_end = set_up_cluster(canvas, job, scans, unfinished);

  // Each round takes every quad one row further down.
  const PixelBox box = canvas.box;
  while (unfinished_end != unfinished) {
    std::int32_t* single = scratch.single.data();
    std::int32_t* longer = scratch.longer.data();
    const std::span<const std::int32_t> round(unfinished, unfinished_end);
    unfinished_end = unfinished;
    for (const std::uint32_t quad : round) {
      QuadScan& scan = scans[quad / block_size];
      const int lane = lanes == block_size ? 0 : quad % block_size;
      const Floats length = scan_row(box, scan, lane);
      append_lanes(length == all(1.0F), quad, single);
      append_lanes(length > all(1.0F), quad, longer);
      *unfinished_end = quad;
      unfinished_end += !hn::AllFalse(floats, load(&scan.y[lane]) < load(&scan.end_y[lane]));
    }
    fill_round(canvas, scans, {scratch.single.data(), single}, {scratch.longer.data(), longer});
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
