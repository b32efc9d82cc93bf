#pragma once

#include "ved/model/error.hpp"
#include "ved/model/scene.hpp"

namespace ved {

/// Appends the objects of `added` to `scene`, whose palette grows to hold their colors. Clips of
/// one name become one. Returns notes on what had to change. Past a limit, throws an Error and
/// changes nothing.
Notes merge_into(Scene& scene, const Scene& added);

}  // namespace ved
