#pragma once

#include "target/starter/starter_model.hpp"

namespace ved {

/// At rest, and with only the dots that they use. `numbers` gets the model's number for each.
Mesh mesh_of_polygons(const StarterModel& model, std::span<const StarterPolygon> polygons,
                      std::vector<DotId>& numbers);

/// Adds the polygons to the model as one part: convex, and in an order that is right at rest. The
/// cuts of a BSP tree add dots. Planes of polygons and the part's bone are left to the caller.
void add_ordered_part(StarterModel& model, const std::vector<StarterPolygon>& polygons, Trees trees,
                      Progress* progress);

/// A dot that lies on another polygon's edge is rounded off that edge, and the gap shows as
/// pinholes. So it becomes a corner of that polygon too. Dots from `first_cut` on came from cuts.
void mend_t_junctions(StarterModel& model, std::size_t first_cut, Progress* progress);

}  // namespace ved
