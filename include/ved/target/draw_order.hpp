#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "ved/base/progress.hpp"
#include "ved/model/scene.hpp"
#include "ved/render/camera.hpp"
#include "ved/target/export_settings.hpp"

namespace ved {

/// The analysis compares every polygon with every other, and refuses more than this.
inline constexpr Counts draw_order_limits{.dots = max_dots, .polygons = 10'000, .corners = 50'000};

/// What an engine that culls back faces needs to draw the scene right, from any place outside it.
enum class Verdict {
  convex,       ///< No face can cover another, so any order will do.
  fixed_order,  ///< One order serves all views.
  needs_bsp,
};
inline constexpr std::array<std::string_view, 3> verdict_names{"convex", "fixed-order",
                                                               "needs-bsp"};

struct DrawOrder {
  Verdict verdict = Verdict::convex;
  /// False only if the verdict rests on the views that were tried, and not on geometry.
  bool proved = true;

  /// For a fixed order: the polygons of `merged_mesh(scene)`, first to draw first.
  std::vector<PolygonId> order;
  bool in_order = false;       ///< The scene's polygons are in that order already.
  bool joins_objects = false;  ///< Applying the order makes one object, without live mirrors.

  /// If it needs a BSP tree: what building one costs.
  std::size_t bsp_nodes = 0;
  std::size_t bsp_splits = 0;

  /// Painter's order against the depth buffer.
  std::size_t views = 0;
  std::size_t wrong_views = 0;
  std::vector<PolygonRef> wrong_polygons;  ///< Those that cover, or are covered, by mistake.
  double worst_share = 0;                  ///< Of the object's pixels in the worst view, 0 to 1.
  Vec3 worst_degrees{0};                   ///< That view, for `rotation_xyz` and `--rotate`.
  Camera worst_camera;
};

/// Of all faces, hidden ones too. Throws an Error past the limits.
DrawOrder analyze_draw_order(const Scene& scene, Progress* progress = nullptr);

/// The same for the export as one object: rounded, split, and in every frame.
DrawOrder analyze_exported_order(const Scene& scene, ExportSettings settings,
                                 Progress* progress = nullptr);

/// The verdict and painter's errors, in a sentence each.
std::string describe_verdict(const DrawOrder& analysis);
std::string describe_painter(const DrawOrder& analysis);

/// The scene with its polygons in the fixed order. Throws an Error if the analysis found none.
Scene with_draw_order(const Scene& scene, const DrawOrder& analysis);

}  // namespace ved
