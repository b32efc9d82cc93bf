#pragma once

#include <optional>

#include "target/fit/draft.hpp"

namespace ved::fit {

/// Lettering and logos are thin plates, which spend most of their polygons and half of their dots
/// on their depth. This makes each a two-sided sheet. Nothing if the model has no plate.
std::optional<Draft> with_plates_flattened(Draft draft);

}  // namespace ved::fit
