#pragma once

#include "target/starter/starter_model.hpp"

namespace ved {

/// Trees of planes that have one part at each leaf. Each serves for as many frames as it can.
std::vector<PartOrder> part_orders(const StarterModel& model, const StarterClip& clip,
                                   Progress* progress);

}  // namespace ved
