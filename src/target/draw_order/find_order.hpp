#pragma once

#include "target/draw_order/precedence.hpp"
#include "target/export/stored_model.hpp"

namespace ved {

inline constexpr std::size_t survey_view_count = 240;

/// Whether all its frames together are within `draw_order_limits`.
bool can_judge_order(const StoredModel& model);

/// The rounded mesh in each frame.
std::vector<Mesh> frame_meshes(const StoredModel& model);

/// The rules of every rounded frame.
CoverRules stored_cover_rules(const StoredModel& model, Progress* progress);

/// The verdict, whether it is proved, and the order that serves all these poses of one mesh.
DrawOrder find_order(std::span<const Mesh> poses, const CoverRules& cover, Progress* progress);

}  // namespace ved
