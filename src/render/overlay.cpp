#include "render/highlight.hpp"
#include "ved/model/polygon.hpp"

namespace ved::render {
namespace {

bool is_hidden(const Stroker& stroker, const Sighting& sighting, int reach) {
  return stroker.cover != nullptr &&
         stroker.cover->hides(stroker.job->view.lens, sighting, stroker.ink.box.grown(reach));
}

/// Edges fade out as they close in, before they would hide the faces between them.
void stroke_face_edges(Stroker& stroker, const Sighting& sighting) {
  const float clarity = clarity_of(stroker, sighting);
  const bool backs = stroker.job->paints.back_faces;
  if (clarity == 0 || (sighting.facing == Facing::back && !backs) ||
      is_hidden(stroker, sighting, 2)) {
    return;
  }
  stroker.take(sighting);
  const Cluster& cluster = *sighting.cluster;
  const auto& fronts = stroker.fronts();
  std::array<bool, max_cluster_polygons> is_stray{};
  for (const LocalPolygon stray : cluster.strays) is_stray[stray] = true;
  const Pixel dark = faded(to_pixel({}, 120), clarity);
  const Pixel light = faded(to_pixel({255, 255, 255}, 44), clarity);
  for (std::size_t i = 0; i < cluster.edges.size(); ++i) {
    const auto [left, right] = cluster.edge_owners[i];
    const bool front = fronts[left] || fronts[right];
    if (is_stray[left] || is_stray[right] || (!front && !backs)) continue;
    const bool on_dark = !front || luminance(stroker.color_of(fronts[left] ? left : right)) < 76;
    stroker.edge(i,
                 {.ink = on_dark ? light : dark, .width = stroker.scale, .only_on_polygons = true});
  }
}

void stroke_normals(Stroker& stroker, const Sighting& sighting) {
  if (clarity_of(stroker, sighting) == 0 || sighting.cluster->edges_only) return;
  const Placement& placement = *sighting.placement;
  const Lens& lens = stroker.job->view.lens;
  const Pen pen{.ink = to_pixel({96, 220, 255}), .width = stroker.scale, .cover = stroker.cover};
  for (const PolygonId polygon : sighting.cluster->polygons) {
    const Outline outline(placement.object->mesh, polygon);
    const Vec3 normal = placement.turn * unit_normal(outline);
    if (normal == Vec3(0) || is_face_in_mirror(*placement.object, polygon)) continue;
    const Vec3 foot = placement.to_view(center(outline));
    const double pixels = std::min<double>(16 * stroker.scale, sighting.spacing);
    stroker.segment(foot, foot + normal * (pixels * lens.w_at(foot.z) / lens.focal), pen);
  }
}

/// The dots that can be edited, which are not those of a mirrored half.
void stroke_handles(Stroker& stroker, const Sighting& sighting, DotLayer layer) {
  const Overlay& overlay = *stroker.job->options.overlay;
  const Cluster& cluster = *sighting.cluster;
  const bool loose = sighting.is_loose;
  const bool crowded = stroker.is_crowded(sighting);
  if (sighting.placement->mirrored || stroker.job->options.mode == DrawMode::dots ||
      (!loose && !overlay.dots) || (crowded && layer == DotLayer::rim)) {
    return;
  }
  const bool covered_too = loose || (overlay.covered_dots && !crowded);
  if (!covered_too && is_hidden(stroker, sighting, stroke_reach(stroker.job->options))) return;
  stroker.take(sighting);
  constexpr Rgb color{236, 236, 240};
  if (crowded) {
    stroker.ink_all_dots(to_pixel(color, loose ? 255 : 128));
    if (!loose) stroker.unink_covered_dots();
    return stroker.plot_dots();
  }
  const DotStyle style{.color = color,
                       .size = 2 + 3.0 * (loose ? 1 : clarity_of(stroker, sighting)),

                       .covered_too = covered_too};
  for (std::size_t dot = 0; dot < cluster.dots.size(); ++dot) {
    stroke_handle(stroker, sighting, dot, style, layer);
  }
}

}  // namespace

void stroke_guides(Stroker& stroker) {
  const Camera& camera = stroker.job->camera;
  for (const Guide& guide : stroker.job->options.overlay->guides) {
    stroker.segment(camera.to_view(guide.from), camera.to_view(guide.to),
                    {.ink = guide.color, .width = stroker.scale, .cover = stroker.cover});
  }
  stroker.flush();
}

void stroke_overlay(Stroker& stroker) {
  const Overlay& overlay = *stroker.job->options.overlay;
  const auto layer = [&](bool wanted, const auto& stroke) {
    if (!wanted) return;
    for (const Sighting* sighting : stroker.sightings) stroke(stroker, *sighting);
    stroker.flush();
  };
  const bool selected = !overlay.selection.empty();
  const SelectMode mode = overlay.selection.mode;
  if (selected && (mode == SelectMode::polygons || mode == SelectMode::objects)) {
    highlight_areas(stroker);
  }
  layer(overlay.edges && stroker.cover != nullptr, stroke_face_edges);
  layer(selected && mode != SelectMode::dots, highlight_edges);
  layer(overlay.normals, stroke_normals);
  for (const DotLayer part : {DotLayer::rim, DotLayer::core}) {
    layer(true, [&](Stroker& s, const Sighting& sighting) { stroke_handles(s, sighting, part); });
  }
  for (const DotLayer part : {DotLayer::rim, DotLayer::core}) {
    layer(selected && (mode == SelectMode::dots || mode == SelectMode::objects),
          [&](Stroker& s, const Sighting& sighting) { highlight_dots(s, sighting, part); });
  }
}

}  // namespace ved::render
