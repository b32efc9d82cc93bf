#pragma once

#include "ved/ops/modeling.hpp"

namespace ved::ops {

/// Insets all faces of a flat sheet together, however thin it is. The dots on its rim stay, and may
/// become more. Returns the inner faces.
Polygons inset_sheet(Mesh& sheet, double amount, Progress* progress, Narrowing* narrowing);

}  // namespace ved::ops
