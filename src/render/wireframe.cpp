#include "render/face_filler.hpp"
#include "render/simd/ink_kernels.hpp"
#include "render/stroker.hpp"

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
std::optional<Pixel> ink_edges(Stroker& stroker, const Sighting& sighting) {
  const Cluster& cluster = *sighting.cluster;
  const std::array<std::uint8_t, 2> alphas{strength(stroker, false), strength(stroker, true)};
  std::vector<Pixel>& inks = stroker.edge_inks;
  inks.resize(cluster.edges.size());
  const auto ink_of = [&](LocalPolygon polygon, bool front) {
    return alphas[front] == 0 ? 0 : to_pixel(stroker.color_of(polygon), alphas[front]);
  };
  if (cluster.only_ramp && sighting.facing != Facing::mixed) {
    const Pixel ink = ink_of(0, sighting.facing == Facing::front);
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

void stroke_edges(Stroker& stroker, const Sighting& sighting) {
  const std::optional<Pixel> only_ink = ink_edges(stroker, sighting);
  const std::vector<Pixel>& inks = stroker.edge_inks;
  if (stroker.is_crowded(sighting)) {
    stroker.ink_all_dots(only_ink.value_or(0));
    for (std::size_t i = 0; i < inks.size() && !only_ink; ++i) {
      const auto [a, b] = sighting.cluster->edges[i];
      stroker.dot_inks[a] = std::max(stroker.dot_inks[a], inks[i]);
      stroker.dot_inks[b] = std::max(stroker.dot_inks[b], inks[i]);
    }
    stroker.plot_dots();
    return stroker.plot_between_dots();
  }
  const double width = stroker.scale * (stroker.ink.smooth ? 1.25 : 1);
  for (std::size_t i = 0; i < inks.size(); ++i) {
    if (inks[i] != 0) stroker.edge(i, {inks[i], width});
  }
}

void stroke_dots(Stroker& stroker, const Sighting& sighting) {
  const Cluster& cluster = *sighting.cluster;
  const Mesh& mesh = sighting.placement->object->mesh;
  std::vector<Pixel>& inks = stroker.dot_inks;
  const bool loose = sighting.is_loose;
  stroker.ink_all_dots(to_pixel(loose ? stroker.job->paints.loose_dot : stroker.color_of(0)));
  if (!loose && !cluster.only_ramp) {
    const LocalDot* corner = cluster.corners.data();
    for (std::size_t i = 0; i < cluster.polygons.size(); ++i) {
      const Pixel ink = to_pixel(stroker.color_of(i));
      for (std::size_t n = mesh.polygon(cluster.polygons[i]).size(); n > 0; --n)
        inks[*corner++] = ink;
    }
  }
  if (stroker.is_crowded(sighting)) return stroker.plot_dots();
  const std::size_t count = cluster.dots.size();
  const double full = stroker.scale * (stroker.ink.smooth ? 4 : 2);
  const double size =
      sighting.has_few_dots ? full : std::clamp(sighting.spacing / 4.0, full / 2, full);
  for (std::size_t i = 0; i < count; ++i) stroker.ink.dot(stroker.dots[i], size, inks[i]);
}

void stroke_strays(Stroker& stroker, const Sighting& sighting) {
  const Placement& placement = *sighting.placement;
  for (const LocalPolygon stray : sighting.cluster->strays) {
    const Outline ends(placement.object->mesh, sighting.cluster->polygons[stray]);
    const double width = stroker.scale * (ends.size() == 1 ? point_size : 1);
    stroker.segment(placement.to_view(ends[0]), placement.to_view(ends[ends.size() - 1]),
                    {to_pixel(stroker.color_of(stray)), width});
  }
}

/// The wires of a fine model ink every pixel, and then its far side can add nothing.
bool adds_nothing(const Stroker& stroker, const Sighting& sighting) {
  const Cluster& cluster = *sighting.cluster;
  const bool plotted = stroker.is_crowded(sighting) && !sighting.has_strays;
  const PixelBox box =
      sighting.box.grown(plotted ? 0 : stroke_reach(stroker.job->options)).within(stroker.ink.box);
  if (box.empty()) return true;
  if (stroker.job->options.mode == DrawMode::dots || !plotted) return false;
  const std::uint8_t alpha = strength(stroker, sighting.facing != Facing::back);
  const Rgb color =
      cluster.only_ramp ? stroker.job->paints.strokes[*cluster.only_ramp] : Rgb{255, 255, 255};
  return is_inked(stroker.ink, box, to_pixel(color, alpha));
}

void stroke_cluster(Stroker& stroker, const Sighting& sighting) {
  if (adds_nothing(stroker, sighting)) return;
  stroker.take(sighting);
  if (stroker.job->options.mode == DrawMode::dots) {
    stroke_dots(stroker, sighting);
  } else {
    stroke_edges(stroker, sighting);
  }
  stroke_strays(stroker, sighting);
}

}  // namespace

void stroke_model(Stroker& stroker) {
  for (const Facing facing : {Facing::front, Facing::mixed, Facing::back}) {
    if (facing == Facing::back && stroker.job->options.mode == DrawMode::outline) break;
    for (const Sighting* sighting : stroker.sightings) {
      if (sighting->facing == facing) stroke_cluster(stroker, *sighting);
    }
  }
  stroker.flush();
}

}  // namespace ved::render
