#pragma once

#include "workbench/tools/figure_aiming.hpp"

namespace ved {

/// Starts the drag that swings, bends or shifts what is gripped, whichever suits it. With Shift,
/// it always swings.
void begin_pose(Workbench& bench, const Grip& grip, const Pointer& from);

}  // namespace ved
