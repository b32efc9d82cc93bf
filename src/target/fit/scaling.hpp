#pragma once

#include "target/fit/draft.hpp"

namespace ved::fit {

/// The scale that the export would use.
double scale_of(const Draft& draft);

/// Sets the export's scale so that every dot is in range, and rounding does the least damage.
/// It stays as it is unless another is better, and is a power of two unless the range is tight.
Draft with_best_scale(Draft draft);

}  // namespace ved::fit
