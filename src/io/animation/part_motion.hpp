#pragma once

#include <optional>

#include "io/animation/stored_pose.hpp"
#include "ved/model/animation.hpp"

namespace ved::io {

/// A node as a part: what it does within its parent, stated in the scene's coordinates at rest.
///
/// A part turns rigidly, but a node in a stretched parent is sheared as it turns. Such a node takes
/// up to three objects, each the parent of the next: an outer one that stretches as the parent
/// does, the part, and an inner one that undoes the shear that the dots have at rest.
class NodeAsPart {
 public:
  /// `turns` says whether any clip turns or scales it.
  NodeAsPart(const SourceNode& node, NodeId id, const StoredPose& pose, bool turns);

  const Vec3& pivot() const { return pivot_; }
  Vec3 axes() const;

  /// The same in every clip.
  const std::optional<Stretch>& outer_stretch() const { return outer_stretch_; }
  const std::optional<Stretch>& inner_stretch() const { return inner_stretch_; }

  /// Its move, turn and scale. How closely moves are followed depends on the model's size.
  Motion motion(const NodeCurves& curves, double seconds, double model_size) const;

 private:
  const SourceNode& node_;
  bool is_displaced_;
  Vec3 pivot_;
  Mat3 parent_linear_{1};  ///< Without the outer stretch.
  NodePose stored_;        ///< The node's pose at which the part's keys change nothing.
  std::optional<Stretch> outer_stretch_;
  std::optional<Stretch> inner_stretch_;
};

/// Shape number n is morph target n, for the first `shape_count`.
Track<Blend> morph_track(const MorphCurve& weights, const SourceNode& node, std::size_t shape_count,
                         double seconds);

}  // namespace ved::io
