#include "render/highlight.hpp"

#include <cstring>

#include "render/clipping.hpp"
#include "render/simd/ink_kernels.hpp"

namespace ved::render {
namespace {

constexpr Pixel highlight_ink = to_pixel(highlight_color);

/// A small selection is drawn large even on a fine model, or it could not be found.
float highlight_clarity(const Stroker& stroker, const Sighting& sighting) {
  const Marks& marks = stroker.job->marks;
  return marks.mode() != SelectMode::objects && marks.size() <= 100 ? 1
                                                                    : clarity_of(stroker, sighting);
}

bool is_crowd(const Stroker& stroker, const Sighting& sighting) {
  const Marks& marks = stroker.job->marks;
  return (marks.mode() == SelectMode::objects || marks.size() > 5000) &&
         stroker.is_crowded(sighting);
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

void outline_area(Stroker& stroker, const PixelBox& area) {
  const double width = 2.25 * stroker.scale;
  const std::uint8_t* const is_selected = stroker.job->marks.polygons().data();
  const int count = area.width();
  std::vector<std::uint8_t> rows(2 * static_cast<std::size_t>(count));
  std::uint8_t* row = rows.data();
  std::uint8_t* above = row + count;
  for (int y = area.top; y < area.bottom; ++y, std::swap(row, above)) {
    const Tag* const tags = stroker.job->cover.tags(y) + area.left;
    for (int i = 0; i < count; ++i) row[i] = is_selected[number_of(tags[i])];
    for_differences(row, row + 1, count - 1, [&](int i) {
      stroker.ink.dot({area.left + i + 1, y + 0.5}, width, highlight_ink);
    });
    for_differences(row, above, y == area.top ? 0 : count, [&](int i) {
      stroker.ink.dot({area.left + i + 0.5, y}, width, highlight_ink);
    });
  }
}

void tint_area(Stroker& stroker, const PixelBox& area) {
  Ink& ink = stroker.ink;
  const Pixel tint = to_pixel(highlight_color, stroker.cover != nullptr ? 160 : 72);
  const std::uint8_t* const is_selected = stroker.job->marks.polygons().data();
  const int count = area.width();
  ink.dirty.add(area);
  for (int y = area.top; y < area.bottom; ++y) {
    const Tag* const tags = stroker.job->cover.tags(y) + area.left;
    Pixel* const inks = &ink.pixels[(y - ink.box.top) * ink.box.right + area.left];
    for (int i = 0; i < count; ++i) inks[i] = is_selected[number_of(tags[i])] * tint;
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

/// Lines get thinner as they close in, and the covered ones fade.
Pen highlight_pen(const Stroker& stroker, float clarity) {
  const SelectMode mode = stroker.job->marks.mode();
  if (mode == SelectMode::objects) {
    if (stroker.cover == nullptr) return {highlight_ink, 1.5 * stroker.scale};
    return {faded(highlight_ink, 0.8F * clarity), stroker.scale,
            faded(highlight_ink, 0.18F * clarity)};
  }
  const double extra_width = mode == SelectMode::edges ? 2 : 1;
  return {highlight_ink, (1 + clarity * extra_width) * stroker.scale,
          faded(highlight_ink, 0.36F * clarity)};
}

/// A point has no edge to highlight.
void highlight_points(Stroker& stroker, const Sighting& sighting) {
  const Placement& placement = *sighting.placement;
  for (const LocalPolygon stray : sighting.cluster->strays) {
    const PolygonId polygon = sighting.cluster->polygons[stray];
    const Outline outline(placement.object->mesh, polygon);
    if (outline.size() != 1 || stroker.job->marks.polygons()[placement.first_number + polygon] == 0)
      continue;
    if (const auto point = project_point(stroker.job->view.lens, placement.to_view(outline[0]))) {
      stroker.ink.dot(*point, 7 * stroker.scale, highlight_ink);
    }
  }
}

}  // namespace

float clarity_of(const Stroker& stroker, const Sighting& sighting) {
  if (sighting.has_few_dots && sighting.spacing > crowded_spacing) return 1;
  return static_cast<float>(
      std::clamp((sighting.spacing / stroker.scale - crowded_spacing) / 12, 0.0, 1.0));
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

  const double size =
      style.size - (shown ? 0 : 1) + (layer == DotLayer::rim ? std::min(2.0, 0.4 * style.size) : 0);
  stroker.ink.dot(point, size * stroker.scale, ink);
}

void highlight_areas(Stroker& stroker) {
  const StrokeJob& job = *stroker.job;
  const bool objects = job.marks.mode() == SelectMode::objects;
  const int reach = objects ? static_cast<int>(3 * stroker.scale) + 2 : 0;
  PixelBox area;
  for (const Sighting* sighting : stroker.sightings) {
    if (!job.marks.in(*sighting).empty()) area.add(sighting->box.grown(reach));
  }
  area = area.within(stroker.ink.box.grown(reach)).within(PixelBox::of(job.cover.size()));
  if (area.empty()) return;
  if (objects) {
    outline_area(stroker, area);
  } else {
    tint_area(stroker, area);
  }
  stroker.flush();
}

void highlight_edges(Stroker& stroker, const Sighting& sighting) {
  if (sighting.has_strays && !stroker.job->marks.polygons().empty())
    highlight_points(stroker, sighting);
  const std::span<const std::uint16_t> edges = stroker.job->marks.in(sighting);
  if (edges.empty()) return;
  const SelectMode mode = stroker.job->marks.mode();
  const bool solid = stroker.cover != nullptr;
  if (is_crowd(stroker, sighting)) {
    // On solid faces, the tint or the outline says it all.
    if (mode == SelectMode::edges || !solid) highlight_crowded_edges(stroker, sighting, edges);
    return;
  }
  const Pen pen = highlight_pen(stroker, highlight_clarity(stroker, sighting));
  if (pen.ink == 0) return;
  stroker.take(sighting);
  for (const std::uint16_t edge : edges) stroker.edge(edge, pen);
}

void highlight_dots(Stroker& stroker, const Sighting& sighting, DotLayer layer) {
  const Marks& marks = stroker.job->marks;
  const Cluster& cluster = *sighting.cluster;
  // Of a selected object, only the dots that no highlighted edge stands for.
  const bool all = marks.mode() == SelectMode::objects;
  if (all && !(sighting.is_loose && marks.has_object(sighting.placement->id))) return;
  const std::span<const std::uint16_t> dots = marks.in(sighting);
  const std::size_t count = all ? cluster.dots.size() : dots.size();
  const bool crowded = is_crowd(stroker, sighting);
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
  const float clarity = highlight_clarity(stroker, sighting);
  const DotStyle style{.color = highlight_color,
                       .rim = blend(highlight_color, {255, 255, 255}, clarity),
                       .size = 2.5 + 4.5 * clarity,

                       .covered_too = clarity > 0};
  for (std::size_t i = 0; i < count; ++i) {
    stroke_handle(stroker, sighting, all ? i : dots[i], style, layer);
  }
}

}  // namespace ved::render
