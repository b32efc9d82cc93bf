#pragma once

#include <array>
#include <optional>
#include <vector>

#include "io/animation/node_animation.hpp"
#include "io/formats/fbx/fbx_takes.hpp"

namespace ved::io {

/// From 16 numbers, column by column.
std::optional<Mat4> fbx_matrix_in(const FbxElement& element);

/// A time in a take. Without a take, it is the default pose.
struct FbxMoment {
  const FbxTake* take = nullptr;
  double time = 0;
};

/// A model's transform, restated as a node that is scaled, turned and moved about its rotation
/// pivot.
///
/// FBX lets a model take its parent's scale along its own axes, or not at all. If the parent is
/// stretched, no pose within it can state that. The node then lies in one more, which is at the
/// parent's origin and undoes the parent's scale.
class FbxModel {
 public:
  /// The parent is null for a topmost model, and must otherwise outlive it.
  FbxModel(const FbxObject& object, const FbxModel* parent, const std::vector<FbxTake>& takes);

  const FbxObject& object() const { return object_; }

  /// In the default pose, and as yet without a parent.
  SourceNode node() const;
  NodeCurves curves_in(const FbxTake& take) const;

  /// Whether it lies in the node that undoes its parent's scale.
  bool is_in_unscaled_parent() const;

  /// That node, for this model's children.
  SourceNode unscaling_node() const;
  NodeCurves unscaling_in(const FbxTake& take) const;

  /// From the model's coordinates into its node's.
  Mat4 into_node() const;

  /// From its mesh's coordinates into the model's. Children do not inherit this.
  Mat4 geometric_transform() const;

 private:
  /// In the order of the numbers of "InheritType".
  enum class Inheritance { along_own_axes, whole, without_parents_scale };

  Vec3 value_at(const FbxMoment& moment, std::string_view property, const Vec3& at_rest) const;
  Mat3 rotation_at(const FbxMoment& moment) const;
  Mat3 rotation_by(const Vec3& degrees) const;
  Vec3 node_scale_at(const FbxMoment& moment) const;
  Vec3 node_move_at(const FbxMoment& moment) const;

  /// Its own scale, times those that it takes along its own axes.
  Vec3 total_scale_at(const FbxMoment& moment) const;
  std::vector<double> total_scale_times(const FbxTake& take) const;
  std::vector<double> times_in(const FbxTake& take, std::string_view property) const;

  const FbxObject& object_;
  const FbxModel* parent_;
  Vec3 move_;
  Vec3 turn_;
  Vec3 scale_;
  Vec3 rotation_offset_;
  Vec3 rotation_pivot_;
  Vec3 scaling_offset_;
  Vec3 scaling_pivot_;
  Mat3 pre_rotation_{1};
  Mat3 post_rotation_{1};
  std::array<int, 3> axis_order_{0, 1, 2};
  Inheritance inheritance_ = Inheritance::whole;
  const FbxModel* scale_source_ = nullptr;  ///< The nearest whose scale is part of its total.
  bool is_ever_scaled_ = false;
  bool is_ever_stretched_ = false;  ///< By its total scale.
};

}  // namespace ved::io
