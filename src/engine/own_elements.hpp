#pragma once

#include <vector>

#include "ved/model/scene.hpp"

namespace ved {

/// For each dot of `whole_mesh(object)`, the object's own dot that it is or mirrors.
std::vector<DotId> own_dots(const Object& object);

/// The same for polygons.
std::vector<PolygonId> own_polygons(const Object& object);

}  // namespace ved
