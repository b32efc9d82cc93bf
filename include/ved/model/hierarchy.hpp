#pragma once

#include "ved/model/scene.hpp"

namespace ved {

/// All objects, each after its parent.
std::vector<ObjectId> parents_first(const Scene& scene);

}  // namespace ved
