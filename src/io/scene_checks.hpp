#pragma once

#include "ved/model/animation_checks.hpp"

namespace ved::io {

void require_object_count(std::size_t count);
void require_color_count(std::size_t count);

/// Each of these throws an Error for a value that a .ved file may not hold.
void require_valid(const Light& light);
void require_valid(const Object& object);
void require_valid(const std::vector<ReferenceImage>& references);

/// All of the above, so that nothing is written that would not open again.
void require_valid(const Scene& scene);

}  // namespace ved::io
