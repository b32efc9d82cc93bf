#pragma once

#include <optional>

#include "ops/disjoint_sets.hpp"
#include "ops/rewrite.hpp"
#include "ops/topology.hpp"

/// What dissolving and merging have in common.
namespace ved::ops {

/// The one outline of a group of faces, which is a set in `sets`. Nothing if the group has a hole,
/// touches itself, or is closed.
std::optional<Dots> joint_outline(const Topology& topology, DisjointSets<PolygonId>& sets,
                                  const Polygons& group);

/// Puts one polygon in place of a group, under the first one's number.
void replace_group(Rewrite& rewrite, const Polygons& group, const Dots& outline);

/// When a dot between just two edges is still needed.
enum class Need : char { always, if_bent, never };

/// Takes out the dots that have just two edges and are not needed. `needs` is by dot.
Renumbering drop_needless_dots(Mesh& mesh, std::vector<Need> needs, Progress* progress);

}  // namespace ved::ops
