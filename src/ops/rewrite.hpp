#pragma once

#include "ved/base/progress.hpp"
#include "ved/model/mesh_builder.hpp"
#include "ved/ops/parts.hpp"

namespace ved::ops {

/// Throws an Error if the mesh cannot take this much more.
void require_room(const Mesh& mesh, const Counts& more);

/// Collects changes to a mesh, and makes them all at once. Until then the mesh is untouched, and
/// new elements are numbered after the old ones.
class Rewrite {
 public:
  /// While elements are added, it stops if `progress` is canceled.
  explicit Rewrite(Mesh& mesh, Progress* progress = nullptr);

  DotId add_dot(const Vec3& position, const DotOrigin& origin);
  void move_dot(DotId dot, const Vec3& position);
  std::span<const Vec3> dots() const { return made_.dots; }

  /// No polygon may use it in the end.
  void erase(DotId dot) { erased_dots_.push_back(dot); }
  void erase(PolygonId id) { outline_of_[id] = erased; }

  /// For a polygon that grows from dots or edges alone.
  PolygonId add(std::span<const DotId> outline, Style style);

  /// For one that grows from `source`, which stays.
  PolygonId add_from(PolygonId source, std::span<const DotId> outline) {
    return add(outline, mesh_.styles[source]);
  }

  /// Adds a polygon made from `source`. The first such one takes its place and number.
  PolygonId put(PolygonId source, std::span<const DotId> outline);

  Renumbering apply(Orphans orphans = Orphans::erase);

 private:
  static constexpr std::uint32_t unchanged = ~0U;
  static constexpr std::uint32_t erased = ~1U;

  PolygonId add_outline(std::span<const DotId> outline, Style style);
  Dots compact_dots(MeshBuilder& result, Orphans orphans) const;

  Mesh& mesh_;
  Progress* progress_;
  MeshBuilder made_;                       ///< All dots, and the new outlines.
  std::vector<std::uint32_t> outline_of_;  ///< For each polygon, its place in `made_`.
  Dots erased_dots_;
};

}  // namespace ved::ops
