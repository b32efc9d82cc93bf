#pragma once

#include "target/fit/draft.hpp"

namespace ved::fit {

/// Cures what it can of the errors that are not about size: those of the geometry, and those of
/// rounding, by another scale where that will do. It may add a few polygons.
Draft mended(Draft draft);

}  // namespace ved::fit
