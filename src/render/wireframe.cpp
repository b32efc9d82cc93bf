#include "render/face_filler.hpp"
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

void stroke_edges(Stroker& stroker, const Sighting& sighting) {
  const Cluster& cluster = *sighting.cluster;
  const std::array<std::uint8_t, 2> alphas{strength(stroker, false), strength(stroker, true)};
  std::vector<Pixel>& inks = stroker.edge_inks;
  inks.resize(cluster.edges.size());
  const auto ink_of = [&](LocalPolygon polygon, bool front) {
    return alphas[front] == 0 ? 0 : to_pixel(stroker.color_of(polygon), alphas[front]);
  };
  if (cluster.only_ramp && sighting.facing != Facing::mixed) {
    fill_words(inks.data(), inks.size(), ink_of(0, sighting.facing == Facing::front));
  } else {
    const auto& fronts = stroker.fronts();
    std::array<Pixel, max_cluster_polygons> by_polygon;
    for (std::size_t i = 0; i < cluster.polygons.size(); ++i) by_polygon[i] = ink_of(i, fronts[i]);
    for (std::size_t i = 0; i < inks.size(); ++i) {
      const auto [left, right] = cluster.edge_owners[i];
      inks[i] = std::max(by_polygon[left], by_polygon[right]);
    }
  }
  if (stroker.is_crowded(sighting)) return stroker.crowded_edges();
  const double width = stroker.scale * (stroker.ink.smooth ? 1.25 : 1);
  for (std::size_t i = 0; i < inks.size(); ++i) {
    if (inks[i] != 0) stroker.edge(i, {inks[i], width});
  }
}

void stroke_dots(Stroker& stroker, const Sighting& sighting) {
  const Cluster& cluster = *sighting.cluster;
  const Mesh& mesh = sighting.placement->object->mesh;
  std::vector<Pixel>& inks = stroker.dot_inks;
  const bool loose = cluster.polygons.empty();
  inks.resize(cluster.dots.size());
  fill_words(inks.data(), inks.size(),
             to_pixel(loose ? stroker.job->paints.loose_dot : stroker.color_of(0)));
  if (!loose && !cluster.only_ramp) {
    const LocalDot* corner = cluster.corners.data();
    for (std::size_t i = 0; i < cluster.polygons.size(); ++i) {
      const Pixel ink = to_pixel(stroker.color_of(i));
      for (std::size_t n = mesh.polygon(cluster.polygons[i]).size(); n > 0; --n)
        inks[*corner++] = ink;
    }
  }
  if (stroker.is_crowded(sighting)) {
    for (std::size_t i = 0; i < inks.size(); ++i) stroker.crowded_dot(i, inks[i]);
    return;
  }
  const double full = stroker.scale * (stroker.ink.smooth ? 4 : 2);
  const double size = inks.size() > 32 ? std::clamp(sighting.spacing / 4.0, full / 2, full) : full;
  for (std::size_t i = 0; i < inks.size(); ++i) stroker.ink.dot(stroker.dots[i], size, inks[i]);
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

}  // namespace

void stroke_model(Stroker& stroker) {
  const DrawMode mode = stroker.job->options.mode;
  for (const Sighting* sighting : stroker.sightings) {
    if (mode == DrawMode::outline && sighting->facing == Facing::back) continue;
    const int reach = stroker.is_crowded(*sighting) && sighting->cluster->strays.empty()
                          ? 0
                          : stroke_reach(stroker.job->options);
    if (!sighting->box.grown(reach).meets(stroker.ink.box)) continue;
    stroker.take(*sighting);
    if (mode == DrawMode::dots) {
      stroke_dots(stroker, *sighting);
    } else {
      stroke_edges(stroker, *sighting);
    }
    stroke_strays(stroker, *sighting);
  }
  stroker.flush();
}

}  // namespace ved::render
