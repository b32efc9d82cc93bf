#pragma once

#include <array>
#include <string>
#include <string_view>

#include "ved/base/progress.hpp"
#include "ved/model/scene.hpp"
#include "ved/ops/elements.hpp"

namespace ved::ops {

enum class FindingKind {
  self_crossing,
  zero_area,
  repeated_dot,
  duplicate_polygon,
  flipped_neighbor,
  inside_out,
  piercing,
  warped,
  concave,
  duplicate_dot,
  loose_dot,
  non_manifold_edge,
  open_edge,
};
inline constexpr std::array<std::string_view, 13> finding_kind_names{
    "self-crossing", "zero-area",         "repeated-dot", "duplicate-polygon", "flipped-neighbor",
    "inside-out",    "piercing",          "warped",       "concave",           "duplicate-dot",
    "loose-dot",     "non-manifold-edge", "open-edge"};

/// An error draws wrongly. A remark may well be meant.
enum class Severity { error, remark };
inline constexpr std::array<std::string_view, 2> severity_names{"error", "remark"};

/// All that a mesh has of one kind of flaw. Exactly one of the lists is filled.
struct Finding {
  FindingKind kind = FindingKind::open_edge;
  Severity severity = Severity::remark;
  std::string message;  ///< With the first few numbers: "2 warped polygons: 4, 7".
  Dots dots;
  Edges edges;
  Polygons polygons;
  std::string_view fix;  ///< What `apply_fix` does, as a button's label. Empty if nothing is safe.
};

/// At most one finding of each kind, errors first. Two-sided faces are no flaw.
std::vector<Finding> check(const Mesh& mesh, Progress* progress = nullptr);

/// Checks the object with its live mirror applied, and names the elements of its own half.
std::vector<Finding> check(const Object& object, Progress* progress = nullptr);

/// `finding` must be of this mesh as it is now.
void apply_fix(Mesh& mesh, const Finding& finding, Progress* progress = nullptr);

}  // namespace ved::ops
