#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "ved/ops/check.hpp"
#include "ved/target/target.hpp"

namespace ved {

struct BudgetMeter {
  std::string_view label;  ///< Such as "dots", "corners per polygon" or "bytes".
  std::size_t used = 0;
  std::optional<std::size_t> limit;

  bool broken() const { return limit && used > *limit; }
};

/// What the target's export of the scene takes. It splits polygons as that does, so call it after
/// an edit, and not for every frame. Throws an Error if the target's BSP tree cannot be built.
std::vector<BudgetMeter> budget_meters(const Scene& scene, const Target& target,
                                       Progress* progress = nullptr);

enum class TargetFlaw {
  overflow,
  collapsed_dots,
  flattened,
  flipped,
  turned_concave,
  turned_warped,
  wrong_first_corners,
  not_convex,
  over_budget,
  scaled,
};
inline constexpr std::array<std::string_view, 10> target_flaw_names{
    "overflow",      "collapsed-dots",      "flattened",  "flipped",     "turned-concave",
    "turned-warped", "wrong-first-corners", "not-convex", "over-budget", "scaled"};

struct TargetFinding {
  TargetFlaw flaw = TargetFlaw::overflow;
  ObjectId object;       ///< Not valid if it is about the whole scene.
  ops::Finding finding;  ///< Its severity, message, dots and polygons. `flaw` is its kind.
};

/// What rounding to the target's numbers does to the scene in any frame, and the budgets that it
/// breaks. Errors come first. Live mirrors count as applied, and their own halves are named.
std::vector<TargetFinding> check_for_target(const Scene& scene, const Target& target,
                                            Progress* progress = nullptr);

}  // namespace ved
