#pragma once

#include "ved/model/error.hpp"
#include "ved/model/scene.hpp"

namespace ved {

/// Appends the objects of `added` to `scene`, whose palette grows to hold their colors. Returns a
/// note if it could not hold them all. Past a limit, throws an Error and changes nothing.
Notes merge_into(Scene& scene, const Scene& added);

}  // namespace ved
