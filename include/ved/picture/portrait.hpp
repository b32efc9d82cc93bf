#pragma once

#include "ved/model/scene.hpp"
#include "ved/render/image.hpp"

namespace ved {

/// The whole model at a pleasant angle, on a transparent background.
Image portrait(const Scene& scene, Size size);

}  // namespace ved
