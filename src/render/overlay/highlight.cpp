#include "render/overlay/highlight.hpp"

#include <cstring>

#include "render/pipeline/clipping.hpp"
#include "render/simd/stroke_kernels.hpp"

namespace ved::render {
namespace {

constexpr Pixel highlight_ink = to_pixel(highlight_color);

/// A small selection is drawn large even on a fine model, or it could not be found.
float highlight_clarity(const Stroker& stroker, const VisibleCluster& visible) {
  const SelectedClusters& selected_clusters = stroker.job->selected_clusters;
  return selected_clusters.mode() != SelectMode::objects && selected_clusters.size() <= 100
             ? 1
             : clarity_of(stroker, visible);
}

bool is_crowd(const Stroker& stroker, const VisibleCluster& visible) {
  const SelectedClusters& selected_clusters = stroker.job->selected_clusters;
  return (selected_clusters.mode() == SelectMode::objects || selected_clusters.size() > 5000) &&
         stroker.is_crowded(visible);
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
  const std::uint8_t* const is_selected = stroker.job->selected_clusters.polygons().data();
  const int count = area.width();
  std::vector<std::uint8_t> rows(2 * static_cast<std::size_t>(count));
  std::uint8_t* row = rows.data();
  std::uint8_t* above = row + count;
  for (int y = area.top; y < area.bottom; ++y, std::swap(row, above)) {
    const Tag* const tags = stroker.job->visibility.tags(y) + area.left;
    for (int i = 0; i < count; ++i) row[i] = is_selected[number_of(tags[i])];
    for_differences(row, row + 1, count - 1, [&](int i) {
      stroker.layer.dot({area.left + i + 1, y + 0.5}, width, highlight_ink);
    });
    for_differences(row, above, y == area.top ? 0 : count, [&](int i) {
      stroker.layer.dot({area.left + i + 0.5, y}, width, highlight_ink);
    });
  }
}

/// Solid faces get a stipple, which leaves their colors to be judged. Other modes show no face, so
/// there a tint stands for it.
void mark_area(Stroker& stroker, const PixelBox& area) {
  StrokeLayer& layer = stroker.layer;
  const bool solid = stroker.visibility != nullptr;
  const int speck = std::max(static_cast<int>(std::lround(2 * stroker.scale)), 1);
  const int spacing = 3 * speck;
  const std::uint8_t* const is_selected = stroker.job->selected_clusters.polygons().data();
  layer.dirty.add(area);
  for (int y = area.top; y < area.bottom; ++y) {
    if (solid && y % spacing >= speck) continue;
    const Tag* const tags = stroker.job->visibility.tags(y);
    Pixel* const inks = &layer.pixels[(y - layer.box.top) * layer.box.right];
    const int stagger = y / spacing % 2 * spacing / 2;
    for (int x = area.left; x < area.right; ++x) {
      if (is_selected[number_of(tags[x])] != 0 && (!solid || (x + stagger) % spacing < speck))
        inks[x] = solid ? highlight_ink : to_pixel(highlight_color, 72);
    }
  }
}

Pixel ink_between(const Stroker& stroker, EdgeEnds ends) {
  return stroker.dot_inks[ends.a] & stroker.dot_inks[ends.b];
}

void highlight_crowded_edges(Stroker& stroker, const VisibleCluster& visible,
                             std::span<const std::uint16_t> edges) {
  const Cluster& cluster = *visible.cluster;
  const Projector& projector = stroker.job->view.projector;
  const VisibilityBuffer* visibility = stroker.visibility;
  if (!visible.box.meets(stroker.layer.box) ||
      (visibility != nullptr && visibility->hides(projector, visible, stroker.layer.box))) {
    return;
  }
  stroker.take(visible);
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
  const SelectMode mode = stroker.job->selected_clusters.mode();
  if (mode == SelectMode::objects) {
    if (stroker.visibility == nullptr) return {highlight_ink, 1.5 * stroker.scale};
    return {faded(highlight_ink, 0.8F * clarity), stroker.scale,
            faded(highlight_ink, 0.18F * clarity)};
  }
  const double extra_width = mode == SelectMode::edges ? 2 : 1;
  return {highlight_ink, (1 + clarity * extra_width) * stroker.scale,
          faded(highlight_ink, 0.36F * clarity)};
}

/// A point has no edge to highlight.
void highlight_points(Stroker& stroker, const VisibleCluster& visible) {
  const Placement& placement = *visible.placement;
  for (const LocalPolygon stray : visible.cluster->strays) {
    const PolygonId polygon = visible.cluster->polygons[stray];
    const Outline outline(placement.object->mesh, polygon);
    if (outline.size() != 1 ||
        stroker.job->selected_clusters.polygons()[placement.first_number + polygon] == 0)
      continue;
    if (const auto point =
            project_point(stroker.job->view.projector, placement.to_view(outline[0]))) {
      stroker.layer.dot(*point, 7 * stroker.scale, highlight_ink);
    }
  }
}

}  // namespace

float clarity_of(const Stroker& stroker, const VisibleCluster& visible) {
  if (visible.has_few_dots && visible.spacing > crowded_spacing) return 1;
  return static_cast<float>(
      std::clamp((visible.spacing / stroker.scale - crowded_spacing) / 12, 0.0, 1.0));
}

void stroke_handle(Stroker& stroker, const VisibleCluster& visible, LocalDot dot,
                   const DotStyle& style) {
  if (!stroker.is_near_band(dot)) return;
  const Projector& projector = stroker.job->view.projector;
  const Vec3 point = stroker.dots[dot];
  const VisibilityBuffer* visibility = stroker.visibility;
  const bool shown = visibility == nullptr || visibility->shows_dot(projector, visible, dot, point);
  if (!shown && !style.covered_too) return;
  const double size = style.size - (shown ? 0 : 1);
  stroker.layer.dot(point, (size + std::min(2.0, 0.4 * style.size)) * stroker.scale,
                    faded(to_pixel(style.rim), shown ? 1 : 0.25F));
  stroker.dots_on_top.push_back(
      {point, size * stroker.scale, faded(to_pixel(style.color), shown ? 1 : 0.5F)});
}

void highlight_areas(Stroker& stroker) {
  const StrokeJob& job = *stroker.job;
  const bool objects = job.selected_clusters.mode() == SelectMode::objects;
  const int reach = objects ? static_cast<int>(3 * stroker.scale) + 2 : 0;
  PixelBox area;
  for (const VisibleCluster* visible : stroker.visible_clusters) {
    if (!job.selected_clusters.in(*visible).empty()) area.add(visible->box.grown(reach));
  }
  area = area.within(stroker.layer.box.grown(reach)).within(PixelBox::of(job.visibility.size()));
  if (area.empty()) return;
  if (objects) {
    outline_area(stroker, area);
  } else {
    mark_area(stroker, area);
  }
  stroker.flush();
}

void highlight_edges(Stroker& stroker, const VisibleCluster& visible) {
  if (visible.has_strays && !stroker.job->selected_clusters.polygons().empty())
    highlight_points(stroker, visible);
  const std::span<const std::uint16_t> edges = stroker.job->selected_clusters.in(visible);
  if (edges.empty()) return;
  const SelectMode mode = stroker.job->selected_clusters.mode();
  const bool solid = stroker.visibility != nullptr;
  if (is_crowd(stroker, visible)) {
    // On solid faces, the stipple or the outline says it all.
    if (mode == SelectMode::edges || !solid) highlight_crowded_edges(stroker, visible, edges);
    return;
  }
  const Pen pen = highlight_pen(stroker, highlight_clarity(stroker, visible));
  if (pen.ink == 0) return;
  stroker.take(visible);
  const auto lies_within = [&](std::size_t edge) {
    if (mode == SelectMode::edges || !visible.cluster->is_paint_seam(edge)) return false;
    return std::ranges::all_of(visible.cluster->edge_owners[edge], [&](LocalPolygon owner) {
      const std::size_t number = visible.placement->first_number + visible.cluster->polygons[owner];
      return stroker.job->selected_clusters.polygons()[number] != 0;
    });
  };
  for (const std::uint16_t edge : edges) {
    if (!lies_within(edge)) stroker.edge(edge, pen);
  }
}

void highlight_dots(Stroker& stroker, const VisibleCluster& visible) {
  const SelectedClusters& selected_clusters = stroker.job->selected_clusters;
  const Cluster& cluster = *visible.cluster;
  // Of a selected object, only the dots that no highlighted edge stands for.
  const bool all = selected_clusters.mode() == SelectMode::objects;
  if (all && !(visible.is_loose && selected_clusters.has_object(*visible.placement))) return;
  const std::span<const std::uint16_t> dots = selected_clusters.in(visible);
  const std::size_t count = all ? cluster.dots.size() : dots.size();
  const bool crowded = is_crowd(stroker, visible);
  if (count == 0) return;
  if (crowded && stroker.visibility != nullptr &&
      stroker.visibility->hides(stroker.job->view.projector, visible, stroker.layer.box.grown(1))) {
    return;
  }
  stroker.take(visible);
  if (crowded) {
    stroker.ink_all_dots(all ? highlight_ink : 0);
    for (const std::uint16_t dot : dots) stroker.dot_inks[dot] = highlight_ink;
    stroker.unink_covered_dots();
    return stroker.plot_dots();
  }
  const float clarity = highlight_clarity(stroker, visible);
  const DotStyle style{.color = highlight_color,
                       .rim = blend(highlight_color, {255, 255, 255}, clarity),
                       .size = 2.5 + 4.5 * clarity,

                       .covered_too = clarity > 0};
  for (std::size_t i = 0; i < count; ++i) {
    stroke_handle(stroker, visible, all ? i : dots[i], style);
  }
}

}  // namespace ved::render
