#include "target/draw_order/find_order.hpp"

#include <algorithm>
#include <utility>

#include "target/draw_order/survey.hpp"

// The idea: with back faces culled, A can cover B only if a ray meets the front of A and then the
// front of B. Each such pair gives the rule "B before A" (precedence.cpp). With no rules the object
// is convex. If the rules have no cycle, a topological sort gives one order for all views.
//
// A cycle may be harmless, since a third face can hide the place. Then pictures decide
// (survey.cpp): only rules that some pixel needs are kept. If those have a cycle too, it takes a
// BSP tree.

namespace ved {
namespace {

/// Draws the mesh in an order, and adds to `seen` each of the `possible` rules that a pixel proves
/// to matter. Returns whether the order was right throughout.
bool learn_from_views(const Mesh& mesh, const std::vector<PolygonId>& order, std::size_t views,
                      const Precedence& possible, Precedence& seen, Progress* progress) {
  const double tie = ops::invisible_slack(mesh) / 100;
  // The reverse order fails wherever this one is right by luck, and so teaches the other rules.
  const std::array<Candidate, 2> candidates{{{order}, {{order.rbegin(), order.rend()}}}};
  bool held = true;
  double done = 0;
  survey(mesh, candidates, spread_views(views), [&](const ViewResult& view) {
    report(progress, ++done / views);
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
DrawOrder search_order(std::span<const Mesh> poses, const CoverRules& cover, Progress* progress) {
  constexpr int max_rounds = 4;
  constexpr std::size_t glance_view_count = 12;
  constexpr std::size_t fresh_view_count = 149;
  const Precedence& possible = cover.rules;
  Precedence seen(possible.size());
  for (const auto& [base, decal] : cover.decals) seen.add(PolygonId(base), PolygonId(decal));
  double reached = 0.3;
  const auto holds = [&](const std::vector<PolygonId>& order, std::size_t views) {
    // Neighboring poses are alike, so they share the views.
    views /= std::min<std::size_t>(poses.size(), 4);
    bool held = true;
    for (const Mesh& mesh : poses) {
      // How many surveys it will take is not known, so each gets a share of what is left.
      const double from = std::exchange(reached, reached + (0.7 - reached) / 3 / poses.size());
      held = learn_from_views(mesh, order, views, possible, seen, Phase(progress, from, reached)) &&
             held;
    }
    return held;
  };
  std::optional<std::vector<PolygonId>> order = order_by(seen, seen, progress);  // The scene's own.
  // Most models that have no order show it in a few views.
  if (order && !holds(*order, glance_view_count)) order = order_by(seen, possible, progress);
  for (int round = 0; order && round < max_rounds; ++round) {
    const bool held = holds(*order, survey_view_count);
    // An order that was fitted to some views must also pass others, which it has not learned from.
    if (held && holds(*order, fresh_view_count))
      return {.verdict = Verdict::fixed_order, .proved = false, .order = *order};
    order = order_by(seen, possible, progress);
    if (held) break;
  }
  return {.verdict = Verdict::needs_bsp, .proved = !order};
}

}  // namespace

bool can_judge_order(const StoredModel& model) {
  // The work grows with the frames, and with the square of the polygons.
  const double weight = std::sqrt(model.frames.size());
  const Counts counts = model.mesh.counts();
  return counts.polygons * weight <= draw_order_limits.polygons &&
         counts.corners * weight <= draw_order_limits.corners;
}

std::vector<Mesh> frame_meshes(const StoredModel& model) {
  std::vector<Mesh> meshes(model.frames.size(), model.mesh);
  for (std::size_t i = 0; i < meshes.size(); ++i) meshes[i].dots = model.frames[i].dots;
  return meshes;
}

CoverRules stored_cover_rules(const StoredModel& model, Progress* progress) {
  CoverRules cover{Precedence(model.mesh.polygon_count())};
  for (const Mesh& mesh : frame_meshes(model)) add_cover_rules(mesh, cover, progress);
  if (model.frames.size() == 1 && model.mesh.dots == model.exact_dots) return cover;
  // Rounding may sink a decal into its face, and it must still be drawn on top.
  Mesh exact = model.mesh;
  exact.dots = model.exact_dots;
  for (const auto& [base, decal] : cover_rules(exact, progress).decals) {
    cover.rules.remove(PolygonId(decal), PolygonId(base));
    cover.rules.add(PolygonId(base), PolygonId(decal));
    cover.decals.emplace(base, decal);
    cover.any_cover = true;
  }
  return cover;
}

DrawOrder find_order(std::span<const Mesh> poses, const CoverRules& cover, Progress* progress) {
  if (!cover.any_cover) return {};
  if (auto order = order_by(cover.rules, cover.rules, progress))
    return {.verdict = Verdict::fixed_order, .order = std::move(*order)};
  return search_order(poses, cover, progress);
}

}  // namespace ved
