#include "render/overlay/stroker.hpp"
#include "render/pipeline/face_filler.hpp"
#include "render/simd/stroke_kernels.hpp"

namespace ved::render {
namespace {

/// The alpha of a stroke of the model. In the editor, it dims the back. In a plain picture, it only
/// lets the front lie over the back.
std::uint8_t strength(const Stroker& stroker, bool front) {
  const RenderOptions& options = stroker.job->options;
  if (front) return 255;
  if (options.mode == DrawMode::outline) return 0;
  if (!options.overlay) return 128;
  return options.overlay->dim_back_faces ? 104 : 254;
}

/// Chooses each edge's ink from the polygons on its sides. Returns it if it is the same for all.
std::optional<Pixel> ink_edges(Stroker& stroker, const VisibleCluster& visible) {
  const Cluster& cluster = *visible.cluster;
  const std::array<std::uint8_t, 2> alphas{strength(stroker, false), strength(stroker, true)};
  std::vector<Pixel>& inks = stroker.edge_inks;
  inks.resize(cluster.edges.size());
  const auto ink_of = [&](LocalPolygon polygon, bool front) {
    return alphas[front] == 0 ? 0 : to_pixel(stroker.color_of(polygon), alphas[front]);
  };
  if (cluster.only_ramp && visible.facing != Facing::mixed) {
    const Pixel ink = ink_of(0, visible.facing == Facing::front);
    fill_words(inks.data(), inks.size(), ink);
    return ink;
  }
  const auto& fronts = stroker.fronts();
  std::array<Pixel, max_cluster_polygons> by_polygon;
  for (std::size_t i = 0; i < cluster.polygons.size(); ++i) by_polygon[i] = ink_of(i, fronts[i]);
  for (std::size_t i = 0; i < inks.size(); ++i) {
    const auto [left, right] = cluster.edge_owners[i];
    inks[i] = std::max(by_polygon[left], by_polygon[right]);
  }
  return std::nullopt;
}

void stroke_edges(Stroker& stroker, const VisibleCluster& visible) {
  const std::optional<Pixel> only_ink = ink_edges(stroker, visible);
  const std::vector<Pixel>& inks = stroker.edge_inks;
  if (stroker.is_crowded(visible)) {
    stroker.ink_all_dots(only_ink.value_or(0));
    for (std::size_t i = 0; i < inks.size() && !only_ink; ++i) {
      const auto [a, b] = visible.cluster->edges[i];
      stroker.dot_inks[a] = std::max(stroker.dot_inks[a], inks[i]);
      stroker.dot_inks[b] = std::max(stroker.dot_inks[b], inks[i]);
    }
    stroker.plot_dots();
    return stroker.plot_between_dots();
  }
  const double width = stroker.scale * (stroker.layer.smooth ? 1.25 : 1);
  for (std::size_t i = 0; i < inks.size(); ++i) {
    if (inks[i] != 0) stroker.edge(i, {inks[i], width});
  }
}

void stroke_dots(Stroker& stroker, const VisibleCluster& visible) {
  const Cluster& cluster = *visible.cluster;
  const Mesh& mesh = visible.placement->object->mesh;
  std::vector<Pixel>& inks = stroker.dot_inks;
  const bool loose = visible.is_loose;
  stroker.ink_all_dots(to_pixel(loose ? stroker.job->shading.loose_dot : stroker.color_of(0)));
  if (!loose && !cluster.only_ramp) {
    const LocalDot* corner = cluster.local.corners.data();
    for (std::size_t i = 0; i < cluster.polygons.size(); ++i) {
      const Pixel ink = to_pixel(stroker.color_of(i));
      for (std::size_t n = mesh.polygon(cluster.polygons[i]).size(); n > 0; --n)
        inks[*corner++] = ink;
    }
  }
  if (stroker.is_crowded(visible)) return stroker.plot_dots();
  const std::size_t count = cluster.dots.size();
  const double full = stroker.scale * (stroker.layer.smooth ? 4 : 2);
  const double size =
      visible.has_few_dots ? full : std::clamp(visible.spacing / 4.0, full / 2, full);
  for (std::size_t i = 0; i < count; ++i) stroker.layer.dot(stroker.dots[i], size, inks[i]);
}

void stroke_strays(Stroker& stroker, const VisibleCluster& visible) {
  const Placement& placement = *visible.placement;
  for (const LocalPolygon stray : visible.cluster->strays) {
    const Outline ends(placement.object->mesh, visible.cluster->polygons[stray]);
    const double width = stroker.scale * (ends.size() == 1 ? point_size : 1);
    stroker.segment(placement.to_view(ends[0]), placement.to_view(ends[ends.size() - 1]),
                    {to_pixel(stroker.color_of(stray)), width});
  }
}

/// The wires of a fine model ink every pixel, and then its far side can add nothing.
bool adds_nothing(const Stroker& stroker, const VisibleCluster& visible) {
  const Cluster& cluster = *visible.cluster;
  const bool plotted = stroker.is_crowded(visible) && !visible.has_strays;
  const PixelBox box =
      visible.box.grown(plotted ? 0 : stroke_reach(stroker.job->options)).within(stroker.layer.box);
  if (box.empty()) return true;
  if (stroker.job->options.mode == DrawMode::dots || !plotted) return false;
  const std::uint8_t alpha = strength(stroker, visible.facing != Facing::back);
  const Rgb color =
      cluster.only_ramp ? stroker.job->shading.strokes[*cluster.only_ramp] : Rgb{255, 255, 255};
  return is_inked(stroker.layer, box, to_pixel(color, alpha));
}

void stroke_cluster(Stroker& stroker, const VisibleCluster& visible) {
  if (adds_nothing(stroker, visible)) return;
  stroker.take(visible);
  if (stroker.job->options.mode == DrawMode::dots) {
    stroke_dots(stroker, visible);
  } else {
    stroke_edges(stroker, visible);
  }
  stroke_strays(stroker, visible);
}

}  // namespace

void stroke_model(Stroker& stroker) {
  for (const Facing facing : {Facing::front, Facing::mixed, Facing::back}) {
    if (facing == Facing::back && stroker.job->options.mode == DrawMode::outline) break;
    for (const VisibleCluster* visible : stroker.visible_clusters) {
      if (visible->facing == facing) stroke_cluster(stroker, *visible);
    }
  }
  stroker.flush();
}

}  // namespace ved::render
