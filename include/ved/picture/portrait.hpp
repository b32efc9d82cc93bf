#pragma once

#include "ved/base/image.hpp"
#include "ved/model/scene.hpp"

namespace ved {

/// The whole model at a pleasant angle, on a transparent background.
Image portrait(const Scene& scene, Size size);

}  // namespace ved
