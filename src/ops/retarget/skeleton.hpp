#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ops/retarget/bone_name.hpp"
#include "ved/base/progress.hpp"
#include "ved/model/scene.hpp"

namespace ved::ops::retarget {

using BoneId = Id<struct BoneTag>;

/// A dot of the model, and the bones that carry it.
struct FleshPoint {
  struct Share {
    BoneId bone;
    double share = 1;
  };

  Vec3 at{0};
  std::vector<Share> shares;
  bool is_skin = false;  ///< If not, it belongs to a rigid part or to a prop.

  /// `placements` are those of all bones.
  Vec3 placed(std::span<const Affine> placements) const;
};

/// The lowest in that pose. There must be one.
const FleshPoint& lowest_point(std::span<const FleshPoint> points,
                               std::span<const Affine> placements);
double lowest_height(std::span<const FleshPoint> points, std::span<const Affine> placements);

/// A joint or a rigid part that moves some of the model.
struct Bone {
  ObjectId object;
  BoneName name;
  Vec3 at{0};
  std::optional<Vec3> marked_end;
  std::vector<FleshPoint> flesh;  ///< The outermost of the dots that follow it most.

  BoneId holder;  ///< Its nearest ancestor in the scene.
  BoneId parent;  ///< What it hangs from in the body. For a foot that is an IK target, they differ.
  std::vector<BoneId> children;

  Bounds flesh_bounds() const;

  /// Where a bone without children ends.
  Vec3 tip() const;
};

struct Skeleton {
  std::vector<Bone> bones;
  Mat3 facing{1};  ///< Takes the axes that all places here are told in to the scene's.

  const Bone& operator[](BoneId id) const { return bones[id]; }
  IdRange<BoneId> ids() const { return IdRange<BoneId>(bones.size()); }

  /// The bone, and then all that hang from it.
  std::vector<BoneId> subtree(BoneId top) const;

  /// From the top of its tree down to the bone.
  std::vector<BoneId> path_to(BoneId bone) const;
  BoneId common_ancestor(BoneId one, BoneId other) const;

  /// Of the joints and the flesh of a subtree, or of all bones.
  Bounds extent(BoneId top) const;
  Bounds extent() const;

  void hang(BoneId bone, BoneId parent);

  /// The same, told in axes whose x is `left`, which is level.
  Skeleton with_left(const Vec3& left) const;
};

enum class BoneSource { joints, parts };

/// The sets of bones that may each be a figure, the likeliest first.
std::vector<Skeleton> skeletons_in(const Scene& scene, BoneSource source, ObjectId preferred,
                                   const Progress* progress);

}  // namespace ved::ops::retarget
