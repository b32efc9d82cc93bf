#include "render/highlight.hpp"

#include <cstring>

#include "render/simd/kernels.hpp"

namespace ved::render {
namespace {

constexpr Pixel highlight_ink = to_pixel(highlight_color);
constexpr float covered_share = 0.36F;

/// A few selected elements in a crowded cluster are still drawn large, or they could not be found.
bool is_crowd(const Stroker& stroker, const Sighting& sighting, std::size_t selected) {
  return selected > 24 && stroker.is_crowded(sighting);
}

/// Calls `found(i)` wherever the two rows of marks differ.
template <class Found>
void for_differences(const std::uint8_t* one, const std::uint8_t* other, int count,
                     const Found& found) {
  constexpr int stretch = 16;
  for (int first = 0; first < count; first += stretch) {
    if (first + stretch <= count && std::memcmp(one + first, other + first, stretch) == 0) continue;
    for (int i = first; i < std::min(first + stretch, count); ++i) {
      if (one[i] != other[i]) found(i);
    }
  }
}

Pixel ink_between(const Stroker& stroker, EdgeEnds ends) {
  return stroker.dot_inks[ends.a] & stroker.dot_inks[ends.b];
}

void highlight_crowded_edges(Stroker& stroker, const Sighting& sighting,
                             std::span<const std::uint16_t> edges) {
  const Cluster& cluster = *sighting.cluster;
  const Lens& lens = stroker.job->view.lens;
  const Cover* cover = stroker.cover;
  if (!sighting.box.meets(stroker.ink.box) ||
      (cover != nullptr && cover->hides(lens, sighting, stroker.ink.box))) {
    return;
  }
  stroker.take(sighting);
  stroker.ink_all_dots(highlight_ink);
  stroker.unink_covered_dots();
  const auto shown = static_cast<std::size_t>(
      std::count(stroker.dot_inks.begin(), stroker.dot_inks.end(), highlight_ink));
  if (shown == 0) return;
  stroker.edge_inks.resize(cluster.edges.size());
  Pixel* const inks = stroker.edge_inks.data();
  if (edges.size() == cluster.edges.size() && shown == cluster.dots.size()) {
    fill_words(inks, edges.size(), highlight_ink);
  } else {
    std::fill_n(inks, cluster.edges.size(), 0);
    for (const std::uint16_t edge : edges) inks[edge] = ink_between(stroker, cluster.edges[edge]);
    stroker.ink_all_dots(0);
    for (const std::uint16_t edge : edges) {
      stroker.dot_inks[cluster.edges[edge].a] |= inks[edge];
      stroker.dot_inks[cluster.edges[edge].b] |= inks[edge];
    }
  }
  stroker.plot_dots();
  stroker.plot_between_dots();
}

}  // namespace

float clarity_of(const Stroker& stroker, const Sighting& sighting) {
  if (sighting.cluster->dots.size() <= 32 && sighting.spacing > 6) return 1;
  return static_cast<float>(std::clamp((sighting.spacing / stroker.scale - 6) / 12, 0.0, 1.0));
}

void stroke_handle(Stroker& stroker, const Sighting& sighting, LocalDot dot, const DotStyle& style,
                   DotLayer layer) {
  if (!stroker.is_near_band(dot)) return;
  const Lens& lens = stroker.job->view.lens;
  const Vec3 point = stroker.dots[dot];
  const Cover* cover = stroker.cover;
  const bool shown = cover == nullptr || cover->shows_dot(lens, sighting, dot, point);
  if (!shown && !style.covered_too) return;
  const Pixel ink = faded(to_pixel(layer == DotLayer::rim ? style.rim : style.color),
                          shown ? 1 : (layer == DotLayer::rim ? 0.25F : 0.5F));

  const double size = style.size - (shown ? 0 : 1) + (layer == DotLayer::rim ? 2 : 0);
  stroker.ink.dot(point, size * stroker.scale, ink);
}

void highlight_areas(Stroker& stroker) {
  const StrokeJob& job = *stroker.job;
  const bool objects = job.marks.mode() == SelectMode::objects;
  Ink& ink = stroker.ink;
  PixelBox area;
  for (const Sighting* sighting : stroker.sightings) {
    if (!job.marks.in(*sighting).empty() ||
        (!sighting->cluster->strays.empty() && job.marks.has_object(sighting->placement->id))) {
      area.add(sighting->box);
    }
  }
  if (area.empty() || (objects && stroker.cover == nullptr) || job.cover.empty()) return;
  const int reach = static_cast<int>(3 * stroker.scale) + 2;
  area = area.grown(reach).within(ink.box.grown(reach)).within(PixelBox::of(job.cover.size()));
  if (area.empty()) return;
  ink.dirty.add(area);

  const Pixel tint = to_pixel(highlight_color, stroker.cover != nullptr ? 140 : 72);
  const double width = 2.25 * stroker.scale;
  const std::uint8_t* const is_selected = job.marks.polygons().data();
  std::vector<std::uint8_t> above(area.width());
  std::vector<std::uint8_t> marks(area.width());
  for (int y = area.top; y < area.bottom; ++y) {
    const Tag* const tags = job.cover.tags(y) + area.left;
    std::uint8_t* const row = marks.data();
    for (int i = 0, count = area.width(); i < count; ++i) row[i] = is_selected[number_of(tags[i])];
    if (!objects && y >= ink.box.top && y < ink.box.bottom) {
      Pixel* const inks = &ink.pixels[(y - ink.box.top) * ink.box.right + area.left];
      for (int i = 0, count = area.width(); i < count; ++i)
        inks[i] = std::max(inks[i], row[i] * tint);
    }
    // Polygons have their own edges for an outline.
    if (objects) {
      for_differences(row, row + 1, area.width() - 1, [&](int i) {
        ink.dot({area.left + i + 1, y + 0.5}, width, highlight_ink);
      });
      for_differences(row, above.data(), y == area.top ? 0 : area.width(), [&](int i) {
        ink.dot({area.left + i + 0.5, y}, width, highlight_ink);
      });
    }
    marks.swap(above);
  }
  stroker.flush();
}

void highlight_edges(Stroker& stroker, const Sighting& sighting) {
  const std::span<const std::uint16_t> edges = stroker.job->marks.in(sighting);
  if (edges.empty()) return;
  const SelectMode mode = stroker.job->marks.mode();
  const bool solid = stroker.cover != nullptr;
  if (is_crowd(stroker, sighting, edges.size())) {
    // On solid faces, the tint or the outline says it all.
    if (mode == SelectMode::edges || !solid) highlight_crowded_edges(stroker, sighting, edges);
    return;
  }
  const float clarity = edges.size() > 24 ? clarity_of(stroker, sighting) : 1;
  Pen pen{.ink = highlight_ink, .covered_ink = faded(highlight_ink, covered_share * clarity)};
  if (mode == SelectMode::objects) {
    pen.width = stroker.scale * (solid ? 1 : 1.5);
    if (solid)
      pen = {.ink = faded(pen.ink, clarity * 0.8F),
             .width = pen.width,
             .covered_ink = faded(pen.covered_ink, 0.5F)};
  } else {
    pen.width = stroker.scale * (1 + clarity * (mode == SelectMode::edges ? 2 : 1));
  }
  if (alpha_of(pen.covered_ink) == 0) pen.covered_ink = 0;
  if (alpha_of(pen.ink) == 0) return;
  stroker.take(sighting);
  for (const std::uint16_t edge : edges) stroker.edge(edge, pen);
}

void highlight_dots(Stroker& stroker, const Sighting& sighting, DotLayer layer) {
  const Marks& marks = stroker.job->marks;
  const Cluster& cluster = *sighting.cluster;
  // Of a selected object, only the dots that no highlighted edge stands for.
  const bool all = marks.mode() == SelectMode::objects;
  if (all && !(cluster.polygons.empty() && marks.has_object(sighting.placement->id))) return;
  const std::span<const std::uint16_t> dots = marks.in(sighting);
  const std::size_t count = all ? cluster.dots.size() : dots.size();
  const bool crowded = is_crowd(stroker, sighting, count);
  if (count == 0 || (crowded && layer == DotLayer::rim)) return;
  if (crowded && stroker.cover != nullptr &&
      stroker.cover->hides(stroker.job->view.lens, sighting, stroker.ink.box.grown(1))) {
    return;
  }
  stroker.take(sighting);
  if (crowded) {
    stroker.ink_all_dots(all ? highlight_ink : 0);
    for (const std::uint16_t dot : dots) stroker.dot_inks[dot] = highlight_ink;
    stroker.unink_covered_dots();
    return stroker.plot_dots();
  }
  const float clarity = count > 24 ? clarity_of(stroker, sighting) : 1;
  const DotStyle style{.color = highlight_color,
                       .rim = clarity == 1 ? Rgb{255, 255, 255} : DotStyle().rim,
                       .size = 3 + 4.0 * clarity,

                       .covered_too = clarity > 0};
  for (std::size_t i = 0; i < count; ++i) {
    stroke_handle(stroker, sighting, all ? i : dots[i], style, layer);
  }
}

}  // namespace ved::render
