#pragma once

#include "ved/workbench/workbench.hpp"

namespace ved {

/// Each camera as a small pyramid, and the way that the selected ones go in the clip. A view
/// through a camera gets the edges of the picture instead.
void sketch_cameras(const Workbench& bench, ViewId view, Sketch& marks);

/// The camera whose mark is under the pointer. It may not be valid.
ObjectId camera_under(const Workbench& bench, const Pointer& pointer);

}  // namespace ved
