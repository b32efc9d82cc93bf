#pragma once

#include <memory>
#include <vector>

#include "render/pipeline/cluster.hpp"
#include "ved/render/renderer.hpp"

namespace ved {
namespace render {

struct PreparedObject {
  Clusters clusters;
  Bounds bounds;
  std::uint32_t polygon_count = 0;  ///< The mesh has it too, but some cache misses away.
};

}  // namespace render

struct PreparedScene::Caches {
  Scene scene;
  std::vector<std::shared_ptr<render::PreparedObject>> objects;
  /// Replaced whenever clusters are laid out anew, for caches that refer to them.
  std::shared_ptr<const char> layout;
};

}  // namespace ved
