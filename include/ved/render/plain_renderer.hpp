#pragma once

#include "ved/render/renderer.hpp"

namespace ved {

/// The faces that `draw` shows in solid mode, drawn the textbook's way: slowly, and in one short
/// file. Lines and points are left out. Of the options it takes `sort`, `shading` and `background`.
Image draw_plain(const Scene& scene, const Camera& camera, const RenderOptions& options = {});

}  // namespace ved
