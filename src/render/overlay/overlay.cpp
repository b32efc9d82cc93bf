#include "render/overlay/highlight.hpp"
#include "ved/geometry/polygon.hpp"

namespace ved::render {
namespace {

bool is_hidden(const Stroker& stroker, const VisibleCluster& visible, int reach) {
  return stroker.visibility != nullptr &&
         stroker.visibility->hides(stroker.job->view.projector, visible,
                                   stroker.layer.box.grown(reach));
}

/// Edges fade out as they close in, before they would hide the faces between them.
void stroke_face_edges(Stroker& stroker, const VisibleCluster& visible) {
  const float clarity = clarity_of(stroker, visible);
  const bool backs = stroker.job->shading.back_faces;
  if (clarity == 0 || (visible.facing == Facing::back && !backs)) return;
  const Cluster& cluster = *visible.cluster;
  std::array<bool, max_cluster_polygons> shown{};
  bool any_shown = false;
  for (std::size_t i = 0; i < cluster.polygons.size(); ++i) {
    shown[i] = stroker.may_show(visible, i);
    any_shown = any_shown || shown[i];
  }
  if (!any_shown || is_hidden(stroker, visible, 2)) return;
  stroker.take(visible);
  const auto& fronts = stroker.fronts();
  std::array<bool, max_cluster_polygons> is_stray{};
  for (const LocalPolygon stray : cluster.strays) is_stray[stray] = true;
  const Pixel dark = faded(to_pixel({}, 120), clarity);
  const Pixel light = faded(to_pixel({255, 255, 255}, 44), clarity);
  for (std::size_t i = 0; i < cluster.edges.size(); ++i) {
    const auto [left, right] = cluster.edge_owners[i];
    const bool front = fronts[left] || fronts[right];
    if ((!shown[left] && !shown[right]) || cluster.is_paint_seam(i)) continue;
    if (is_stray[left] || is_stray[right] || (!front && !backs)) continue;
    const bool on_dark = !front || luminance(stroker.color_of(fronts[left] ? left : right)) < 76;
    stroker.edge(i,
                 {.ink = on_dark ? light : dark, .width = stroker.scale, .only_on_polygons = true});
  }
}

void stroke_normals(Stroker& stroker, const VisibleCluster& visible) {
  if (clarity_of(stroker, visible) == 0 || visible.cluster->edges_only) return;
  const Placement& placement = *visible.placement;
  const Projector& projector = stroker.job->view.projector;
  const Pen pen{
      .ink = to_pixel({96, 220, 255}), .width = stroker.scale, .visibility = stroker.visibility};
  for (const PolygonId polygon : visible.cluster->polygons) {
    const Outline outline(placement.object->mesh, polygon);
    const Vec3 normal = placement.normal_to_view(unit_normal(outline));
    if (normal == Vec3(0) || is_left_out(*placement.object, polygon)) continue;
    const Vec3 foot = placement.to_view(center(outline));
    const double pixels = std::min<double>(16 * stroker.scale, visible.spacing);
    stroker.segment(foot, foot + normal * (pixels * projector.w_at(foot.z) / projector.focal), pen);
  }
}

void stroke_handles(Stroker& stroker, const VisibleCluster& visible) {
  const Overlay& overlay = *stroker.job->options.overlay;
  const Cluster& cluster = *visible.cluster;
  const bool loose = visible.is_loose;
  const bool crowded = stroker.is_crowded(visible);
  const bool wanted = loose || (overlay.dots && (overlay.crowded_dots || !crowded));
  if (stroker.job->options.mode == DrawMode::dots || !wanted) return;
  const bool covered_too = loose || (overlay.covered_dots && !crowded);
  if (!covered_too && is_hidden(stroker, visible, stroke_reach(stroker.job->options))) return;
  stroker.take(visible);
  constexpr Rgb color{236, 236, 240};
  if (crowded) {
    stroker.ink_all_dots(to_pixel(color, loose ? 255 : 128));
    if (!loose) stroker.unink_covered_dots();
    return stroker.plot_dots();
  }
  const DotStyle style{.color = color,
                       .size = 2 + 3.0 * (loose ? 1 : clarity_of(stroker, visible)),

                       .covered_too = covered_too};
  for (std::size_t dot = 0; dot < cluster.dots.size(); ++dot) {
    if (overlay.crowded_dots || !cluster.is_paint_dot(dot))
      stroke_handle(stroker, visible, dot, style);
  }
}

}  // namespace

void stroke_guides(Stroker& stroker) {
  const Camera& camera = stroker.job->camera;
  for (const Guide& guide : stroker.job->options.overlay->guides) {
    stroker.segment(camera.to_view(guide.from), camera.to_view(guide.to),
                    {.ink = guide.color, .width = stroker.scale, .visibility = stroker.visibility});
  }
  stroker.flush();
}

void stroke_overlay(Stroker& stroker) {
  const Overlay& overlay = *stroker.job->options.overlay;
  const auto layer = [&](bool wanted, const auto& stroke) {
    if (!wanted) return;
    for (const VisibleCluster* visible : stroker.visible_clusters) stroke(stroker, *visible);
    stroker.flush();
  };
  const bool selected = !overlay.selection.empty();
  const SelectMode mode = overlay.selection.mode;
  if (selected && (mode == SelectMode::polygons || mode == SelectMode::objects)) {
    highlight_areas(stroker);
  }
  layer(overlay.edges && stroker.visibility != nullptr, stroke_face_edges);
  layer(selected && mode != SelectMode::dots, highlight_edges);
  layer(overlay.normals, stroke_normals);
  layer(true, stroke_handles);
  layer(selected && (mode == SelectMode::dots || mode == SelectMode::objects), highlight_dots);
}

}  // namespace ved::render
