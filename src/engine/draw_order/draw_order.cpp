#include "ved/engine/draw_order.hpp"

#include <algorithm>

#include "engine/draw_order/precedence.hpp"
#include "engine/draw_order/survey.hpp"
#include "ved/model/plain.hpp"
#include "ved/model/text.hpp"
#include "ved/ops/bsp.hpp"
#include "ved/ops/parts.hpp"

// The idea: with back faces culled, A can cover B only if a ray meets the front of A and then the
// front of B. Each such pair gives the rule "B before A" (precedence.cpp). With no rules the object
// is convex. If the rules have no cycle, a topological sort gives one order for all views.
//
// A cycle may be harmless, since a third face can hide the place. Then pictures decide
// (survey.cpp): only rules that some pixel needs are kept. If those have a cycle too, it takes a
// BSP tree.

namespace ved {
namespace {

constexpr std::size_t view_count = 240;

Mesh merged_within_limits(const Scene& scene) {
  const auto require_small = [](const Counts& counts) {
    if (counts.polygons <= draw_order_limits.polygons &&
        counts.corners <= draw_order_limits.corners)
      return;
    fail("the draw order check is limited to {} polygons with {} corners in all",
         with_commas(draw_order_limits.polygons), with_commas(draw_order_limits.corners));
  };
  require_small(scene.counts());
  Mesh mesh = merged_mesh(scene);
  require_small(mesh.counts());

  return mesh;
}

/// For each polygon of the merged mesh, where it is from.
std::vector<PolygonRef> polygon_origins(const Scene& scene) {
  std::vector<PolygonRef> origins;
  for (const ObjectId object : scene.object_ids()) {
    for (const PlainMesh plain(scene.objects[object]); const PolygonId id : plain.stored_polygons)
      origins.push_back({object, id});
  }
  return origins;
}

void survey_painter(const Scene& scene, const Mesh& mesh, const CoverRules& cover,
                    DrawOrder& analysis, Progress* progress) {
  // Where two faces are this close, the depth buffer is no judge either.
  const double tie = ops::invisible_slack(mesh) * 1e-3;
  Candidate painter{.sort = SortMode::painter};
  for (const PolygonId id : mesh.polygon_ids()) painter.order.push_back(id);
  std::vector<bool> is_wrong(mesh.polygon_count());
  std::size_t most = 0;
  survey(mesh, {&painter, 1}, spread_views(view_count), [&](const ViewResult& view) {
    report(progress, 0.3 + 0.3 * analysis.views / view_count);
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

  const std::vector<PolygonRef> origins = polygon_origins(scene);
  std::vector<PolygonRef>& list = analysis.wrong_polygons;
  for (const PolygonId id : mesh.polygon_ids()) {
    if (is_wrong[id]) list.push_back(origins[id]);
  }
  std::sort(list.begin(), list.end(), [](const PolygonRef& a, const PolygonRef& b) {
    return std::pair(a.object.value, a.element.value) < std::pair(b.object.value, b.element.value);
  });
  list.erase(std::unique(list.begin(), list.end()), list.end());
}

/// Draws the mesh in an order, and adds to `seen` each of the `possible` rules that a pixel proves
/// to matter. Returns whether the order was right throughout.
bool learn_from_views(const Mesh& mesh, const std::vector<PolygonId>& order, std::size_t views,
                      const Precedence& possible, Precedence& seen, Progress* progress) {
  const double tie = ops::invisible_slack(mesh) / 100;
  // The reverse order fails wherever this one is right by luck, and so teaches the other rules.
  const std::array<Candidate, 2> candidates{{{order}, {{order.rbegin(), order.rend()}}}};
  bool held = true;
  survey(mesh, candidates, spread_views(views), [&](const ViewResult& view) {
    report(progress, 0.7);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      for (const WrongPixel& pixel : view.wrong[i]) {
        if (pixel.depth <= tie || !possible.has(pixel.drawn, pixel.nearest)) continue;
        seen.add(pixel.drawn, pixel.nearest);
        held = held && i > 0;
      }
    }
  });
  return held;
}

/// For when the rules of geometry contradict each other. Many of them never matter, as a third
/// face hides both. So this tries an order, learns the rules that do matter from its wrong pixels,
/// and tries again. If those contradict each other too, no order can work.
void search_order(const Mesh& mesh, const Precedence& possible, DrawOrder& analysis,
                  Progress* progress) {
  constexpr int max_rounds = 4;
  constexpr std::size_t fresh_view_count = 149;
  Precedence seen(mesh.polygon_count());
  std::optional<std::vector<PolygonId>> order = order_by(seen, seen);  // The scene's own.
  for (int round = 0; order && round < max_rounds; ++round) {
    const bool held = learn_from_views(mesh, *order, view_count, possible, seen, progress);
    // An order that was fitted to some views must also pass others, which it has not learned from.
    if (held && learn_from_views(mesh, *order, fresh_view_count, possible, seen, progress)) {
      analysis.order = *order;
      analysis.proved = false;
      return;
    }
    order = order_by(seen, possible);
    if (held) break;
  }
  analysis.verdict = Verdict::needs_bsp;
  analysis.proved = !order;
}

/// True unless the order takes the objects one after another.
bool needs_one_object(const Scene& scene, std::span<const PolygonId> order) {
  const std::vector<PolygonRef> origins = polygon_origins(scene);
  const auto has_mirror = [](const Object& object) { return object.mirror.has_value(); };
  return std::any_of(scene.objects.begin(), scene.objects.end(), has_mirror) ||
         !std::is_sorted(order.begin(), order.end(), [&](PolygonId a, PolygonId b) {
           return origins[a].object < origins[b].object;
         });
}

}  // namespace

DrawOrder analyze_draw_order(const Scene& scene, Progress* progress) {
  const Mesh mesh = merged_within_limits(scene);
  const CoverRules cover = cover_rules(mesh, progress);
  DrawOrder analysis;
  if (cover.any_cover) {
    analysis.verdict = Verdict::fixed_order;
    analysis.order = order_by(cover.rules, cover.rules).value_or(std::vector<PolygonId>());
  }
  survey_painter(scene, mesh, cover, analysis, progress);
  if (cover.any_cover && analysis.order.empty())
    search_order(mesh, cover.rules, analysis, progress);

  if (analysis.verdict == Verdict::fixed_order) {
    analysis.in_order = std::is_sorted(analysis.order.begin(), analysis.order.end());
    analysis.joins_objects = !analysis.in_order && needs_one_object(scene, analysis.order);
  } else if (analysis.verdict == Verdict::needs_bsp) {
    const ops::BspTree tree = ops::build_bsp(mesh, {ops::invisible_slack(mesh)}, progress);
    analysis.bsp_nodes = tree.nodes.size();
    analysis.bsp_splits = tree.splits;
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
