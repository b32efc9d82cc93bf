#pragma once

#include <string_view>

#include "ved/base/progress.hpp"
#include "ved/model/limits.hpp"

// Quick counts that refuse a model past the limits many times sooner than parsing would. They never
// count too much in a sound file, and the readers still check as they go.

namespace ved::io {

/// By how lines begin. Returns the counts, which are good for reserving memory.
Counts require_obj_within_limits(std::string_view text, Progress* progress);

/// For OFF and text PLY, where a polygon's line begins with its corner count. `text` starts within
/// the header's last line, and `rows.dots` other rows come before the polygons.
void require_rows_within_limits(std::string_view text, const Counts& rows);

}  // namespace ved::io
