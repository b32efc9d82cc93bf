#pragma once

#include <span>

#include "render/pipeline/canvas.hpp"
#include "render/pipeline/view.hpp"
#include "ved/render/shading.hpp"

// The inner loops. Each is compiled for several instruction sets, of which the best is chosen at
// run time. They use only exactly rounded operations, in an order that does not depend on the width
// of a vector, so all give the same picture.

namespace ved::render {

/// For a cluster that needs no clipping. `dots` has room.
void project_dots(const Projector& projector, const Placement& placement, const Cluster& cluster,
                  ScreenDots& dots);

void fill_spans(Canvas& canvas, std::span<const Span> spans);

/// Below this cosine between a normal and the line of sight, a polygon's nearness grows no steeper.
/// Rounding would otherwise throw a polygon that is seen edge-on far out of its place.
inline constexpr float grazing = 1e-4F;

/// A block of quads on their way down the screen.
struct alignas(32) QuadScan {
  std::array<Block<float>, 4> corner_y;
  std::array<Block<float>, 4> top_x, top_y, slant;  ///< Of the side after each corner.
  Block<float> y, end_y;                            ///< The middle of a row.
  Block<float> anchor_x, anchor_y, anchor_nearness, slope_x, slope_y;
  Block<Tag> tag;
  Block<Pixel> color;
  // The spans of the current row.
  Block<std::int32_t> start, length;
  Block<float> nearness;
};

struct QuadJob {
  const Projector& projector;
  const Shading& shading;
  const VisibleCluster& visible;
  const ScreenDots& dots;
  const std::int32_t* ranks;  ///< If set, tags are these in place of the polygons' numbers.
  /// The next cluster's dots. A large model does not fit in the cache, so they are fetched
  /// meanwhile.
  std::span<const DotBlock> upcoming;
};

/// Working memory for `fill_quads`.
struct QuadScratch {
  std::vector<QuadScan> scans;
  std::vector<std::int32_t> unfinished;      ///< The first quad of each vector with rows to go.
  std::vector<std::int32_t> single, longer;  ///< The quads that have a span in this round.

  void make_room(std::size_t blocks) {
    if (scans.size() >= blocks) return;
    scans.resize(blocks);
    for (auto* list : {&unfinished, &single, &longer}) list->resize((blocks + 1) * block_size);
  }
};

/// Culls, shades and fills a cluster's quads.
void fill_quads(Canvas& canvas, const QuadJob& job, QuadScratch& scratch);

/// True if every value in a rectangle is above `limit`.
bool all_above(const float* first, int stride, Size size, float limit);

/// Sets `count` values of four bytes.
void fill_words(void* first, std::size_t count, std::uint32_t value);

}  // namespace ved::render
