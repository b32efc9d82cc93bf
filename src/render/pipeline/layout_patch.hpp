#pragma once

#include <algorithm>
#include <optional>

#include "render/pipeline/cluster.hpp"

namespace ved::render {

/// A small change to what a mesh's clusters are laid out by: corners, visibility and counts.
class LayoutPatch {
 public:
  /// Nothing if so much differs, or is renumbered, that laying out all again is as quick. The
  /// meshes must outlive the patch.
  static std::optional<LayoutPatch> between(const Mesh& before, const Mesh& after);

  bool empty() const { return polygons_.empty() && before_->dot_count() == after_->dot_count(); }

  /// How many polygons `apply` may lay out again, if those that differ lie all over the mesh.
  std::size_t reach() const {
    return std::min(polygons_.size() * max_cluster_polygons, after_->polygon_count());
  }

  /// Replaces the clusters that the change touches. The new ones are neither colored nor shaped.
  void apply(Clusters& clusters) const;

 private:
  LayoutPatch(const Mesh& before, const Mesh& after) : before_(&before), after_(&after) {}

  bool find_polygons();
  std::vector<DotId> touched_dots() const;

  const Mesh* before_;
  const Mesh* after_;
  std::vector<PolygonId> polygons_;  ///< Changed, added or removed.
};

}  // namespace ved::render
