#pragma once

#include <memory>
#include <vector>

#include "render/pipeline/cluster.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/render/renderer.hpp"

namespace ved {
namespace render {

struct PreparedObject {
  std::vector<Cluster> clusters;
  Buckets<std::uint32_t> clusters_by_page;  ///< For each page of dots, the clusters that use it.
  Bounds bounds;
};

}  // namespace render

struct PreparedScene::Caches {
  Scene scene;
  std::vector<render::PreparedObject> objects;
  /// Replaced whenever clusters are laid out anew, for caches that refer to them.
  std::shared_ptr<const char> layout;
};

}  // namespace ved
