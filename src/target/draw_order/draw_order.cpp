#include "ved/target/draw_order.hpp"

#include <algorithm>
#include <utility>

#include "target/draw_order/find_order.hpp"
#include "target/draw_order/survey.hpp"
#include "target/export/stored_scene.hpp"
#include "ved/base/sorted_unique.hpp"
#include "ved/base/text.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/instances.hpp"
#include "ved/ops/bsp.hpp"
#include "ved/ops/parts.hpp"

namespace ved {
namespace {

[[noreturn]] void refuse_to_judge(std::size_t frames) {
  const auto shared = [&](std::size_t limit) {
    return with_commas(static_cast<std::size_t>(limit / std::sqrt(frames)));
  };
  fail("the draw order check{} is limited to {} polygons with {} corners in all",
       frames > 1 ? " of " + counted(frames, "frame") : "", shared(draw_order_limits.polygons),
       shared(draw_order_limits.corners));
}

Mesh merged_within_limits(const Scene& scene) {
  const auto require_small = [](const Counts& counts) {
    if (counts.polygons <= draw_order_limits.polygons &&
        counts.corners <= draw_order_limits.corners)
      return;
    refuse_to_judge(1);
  };
  require_small(baked_counts(scene));
  Mesh mesh = merged_mesh(scene);
  require_small(mesh.counts());

  return mesh;
}

/// For each polygon of the merged mesh, where it is from.
std::vector<PolygonRef> polygon_origins(const Scene& scene, const ExportSettings& settings = {}) {
  const Scene part = exported_part(scene, settings);
  const std::vector<ObjectId> originals = originals_in_expansion(scene);
  std::vector<PolygonRef> origins;
  for (const ObjectId object : part.object_ids()) {
    if (part.objects[object].mesh.dots.empty()) continue;
    for (const BakedMesh plain(scene.objects[originals[object]]);
         const PolygonId id : plain.stored_polygons)
      origins.push_back({originals[object], id});
  }
  return origins;
}

void survey_painter(std::span<const PolygonRef> origins, const Mesh& mesh, const CoverRules& cover,
                    DrawOrder& analysis, Progress* progress) {
  // Where two faces are this close, the depth buffer is no judge either.
  const double tie = ops::invisible_slack(mesh) * 1e-3;
  Candidate painter{.sort = SortMode::painter};
  for (const PolygonId id : mesh.polygon_ids()) painter.order.push_back(id);
  std::vector<bool> is_wrong(mesh.polygon_count());
  std::size_t most = 0;
  survey(mesh, {&painter, 1}, spread_views(survey_view_count), [&](const ViewResult& view) {
    report(progress, 0.7 + 0.2 * analysis.views / survey_view_count);
    std::size_t wrong = 0;
    for (const WrongPixel& pixel : view.wrong[0]) {
      const bool clear = pixel.depth > tie || cover.decals.contains({pixel.drawn, pixel.nearest});
      if (!clear || analysis.verdict == Verdict::convex) continue;
      is_wrong[pixel.nearest] = is_wrong[pixel.drawn] = true;
      ++wrong;
    }
    analysis.wrong_views += static_cast<int>(wrong > 0);
    if (analysis.views++ > 0 && wrong <= most) return;
    most = wrong;
    analysis.worst_share = wrong > 0 ? 1.0 * wrong / view.covered : 0;
    analysis.worst_degrees = view.degrees;
    analysis.worst_camera = view.camera;
  });

  std::vector<PolygonRef>& list = analysis.wrong_polygons;
  for (const PolygonId id : mesh.polygon_ids()) {
    if (is_wrong[id]) list.push_back(origins[id]);
  }
  list = sorted_unique(std::move(list), [](const PolygonRef& a, const PolygonRef& b) {
    return std::pair(a.object.value, a.element.value) < std::pair(b.object.value, b.element.value);
  });
}

/// Painter's order and the cost of a tree are those of the first pose.
DrawOrder analyze_poses(std::span<const Mesh> poses, const CoverRules& cover,
                        std::span<const PolygonRef> origins, Progress* progress) {
  const Mesh& mesh = poses[0];
  DrawOrder analysis = find_order(poses, cover, progress);
  survey_painter(origins, mesh, cover, analysis, progress);
  if (analysis.verdict == Verdict::needs_bsp) {
    const ops::BspTree tree =
        ops::build_bsp(mesh, {ops::invisible_slack(mesh)}, Phase(progress, 0.9, 1));
    analysis.bsp_nodes = tree.nodes.size();
    analysis.bsp_splits = tree.splits;
  }
  return analysis;
}

/// True unless the order takes the objects one after another.
bool needs_one_object(const Scene& scene, std::span<const PolygonId> order) {
  const std::vector<PolygonRef> origins = polygon_origins(scene);
  const auto is_repeated = [](const Object& object) { return object.mirror || object.instance; };
  return std::any_of(scene.objects.begin(), scene.objects.end(), is_repeated) ||
         !std::is_sorted(order.begin(), order.end(), [&](PolygonId a, PolygonId b) {
           return origins[a].object < origins[b].object;
         });
}

}  // namespace

DrawOrder analyze_draw_order(const Scene& scene, Progress* progress) {
  const Mesh mesh = merged_within_limits(scene);
  DrawOrder analysis =
      analyze_poses({&mesh, 1}, cover_rules(mesh, progress), polygon_origins(scene), progress);
  if (analysis.verdict == Verdict::fixed_order) {
    analysis.in_order = std::ranges::is_sorted(analysis.order);
    analysis.joins_objects = !analysis.in_order && needs_one_object(scene, analysis.order);
  }
  return analysis;
}

DrawOrder analyze_exported_order(const Scene& scene, ExportSettings settings, Progress* progress) {
  settings.tables.reset();
  settings.animate = Animate::dots;
  const StoredModel model = store_scene(scene, settings, Ordering::skip, progress);
  if (!can_judge_order(model)) refuse_to_judge(model.frames.size());
  const std::vector<PolygonRef> sources = polygon_origins(scene, settings);
  std::vector<PolygonRef> origins;
  origins.reserve(model.sources.size());
  for (const PolygonId source : model.sources) origins.push_back(sources[source]);
  DrawOrder analysis =
      analyze_poses(frame_meshes(model), stored_cover_rules(model, progress), origins, progress);
  analysis.in_order =
      settings.order == PolygonOrder::automatic || std::ranges::is_sorted(analysis.order);
  analysis.worst_camera.target /= model.steps_per_unit;
  analysis.worst_camera.distance /= model.steps_per_unit;
  std::vector<bool> is_listed(sources.size());
  for (const PolygonId piece : std::exchange(analysis.order, {})) {
    if (!is_listed[model.sources[piece]]) analysis.order.push_back(model.sources[piece]);
    is_listed[model.sources[piece]] = true;
  }
  return analysis;
}

std::string describe_verdict(const DrawOrder& analysis) {
  if (analysis.verdict == Verdict::convex) return "convex: with culling, it needs no sort";
  if (analysis.verdict == Verdict::fixed_order) {
    return fmt::format("one fixed order works with culling{}, and the polygons are {}in it",
                       analysis.proved ? "" : " in every view tried",
                       analysis.in_order ? "" : "not yet ");
  }
  return fmt::format("{}, so it needs {}a BSP tree: {}, {}",
                     analysis.proved ? "no fixed order works" : "no fixed order was found",
                     analysis.wrong_views == 0 ? "a sort or " : "",
                     counted(analysis.bsp_nodes, "node"), counted(analysis.bsp_splits, "split"));
}

std::string describe_painter(const DrawOrder& analysis) {
  if (analysis.wrong_views == 0)
    return fmt::format("painter's order is right in all {} views", analysis.views);
  return fmt::format(
      "painter's order is wrong in {} of {} views, for {}; at worst in {:.2g}% of the pixels",
      analysis.wrong_views, analysis.views, counted(analysis.wrong_polygons.size(), "polygon"),
      std::min(analysis.worst_share * 100, 99.0));
}

Scene with_draw_order(const Scene& scene, const DrawOrder& analysis) {
  if (analysis.verdict == Verdict::convex || analysis.in_order) return scene;
  if (analysis.verdict == Verdict::needs_bsp) fail("{}", describe_verdict(analysis));
  const Mesh merged = merged_mesh(scene);
  if (merged.polygon_count() != analysis.order.size())
    fail("the model has changed since its draw order was checked");
  Scene ordered = scene;
  if (analysis.joins_objects) {
    ordered.objects = {{scene.objects[0].name, ops::reordered(merged, analysis.order)}};
    return ordered;
  }
  std::size_t first = 0;
  for (Object& object : ordered.objects) {
    std::vector<PolygonId> order;
    for (const PolygonId id : object.mesh.polygon_ids())
      order.emplace_back(analysis.order[first + id] - first);
    object.mesh = ops::reordered(object.mesh, order);
    first += order.size();
  }
  return ordered;
}

}  // namespace ved
