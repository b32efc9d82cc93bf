#pragma once

#include "ved/workbench/workbench.hpp"

namespace ved {

/// What a click on an object selects: the outermost group or instance around it, but not one that
/// the selection is already inside. `deeper` gives the next one in.
ObjectId object_to_select(Workbench& bench, ObjectId object, OccurrenceId occurrence, bool deeper);

/// The same for all that a box has caught.
Selection objects_to_select(Workbench& bench, const Selection& caught);

}  // namespace ved
