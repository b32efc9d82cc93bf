#pragma once

#include "io/animation/node_animation.hpp"
#include "ved/model/animation.hpp"

namespace ved::io {

/// A node as a part: what it does within its parent, stated in the scene's coordinates at rest.
class NodeAsPart {
 public:
  NodeAsPart(const SourceNode& node, const Mat4& parent_place);

  Vec3 pivot() const { return Vec3(parent_place_ * node_.local[3]); }
  Vec3 axes() const;

  /// A part cannot grow from nothing, nor turn or scale within a parent that is stretched.
  bool can_follow(const NodeCurves& curves) const;

  /// Its move, turn and scale.
  Motion motion(const NodeCurves& curves, double seconds) const;

 private:
  const SourceNode& node_;
  Mat4 parent_place_;
  std::optional<Mat3> parent_axes_;
};

/// Shape number n is morph target n, for the first `shape_count`.
Track<Blend> morph_track(const NodeCurve& weights, const SourceNode& node, std::size_t shape_count,
                         double seconds);

}  // namespace ved::io
