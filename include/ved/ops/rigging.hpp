#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ved/base/progress.hpp"
#include "ved/model/skin.hpp"

/// Fitting a skeleton into a model, and binding a model to a skeleton. A model is a list of
/// *parts*: the baked meshes of its objects, which may be open and unwelded, and may overlap.
namespace ved::ops {

enum class SkeletonKind { biped, quadruped };
inline constexpr std::array<std::string_view, 2> skeleton_kind_names{"biped", "quadruped"};

using JointId = Id<struct JointTag>;

struct SkeletonJoint {
  std::string name;
  JointId parent;  ///< An earlier joint, or none.
  Vec3 at{0};
  ObjectId object;  ///< What weights call it.
};

using Skeleton = std::vector<SkeletonJoint>;

/// The x of the plane about which most of the model is symmetric.
double symmetry_plane(std::span<const Mesh> parts, const Progress* progress = nullptr);

/// For a figure that stands on y and faces +z. The joints have no objects yet. Throws an Error if
/// the model is no such figure.
Skeleton fit_skeleton(std::span<const Mesh> parts, SkeletonKind kind, Notes& notes,
                      Progress* progress = nullptr);

/// For each part, the weights of its dots.
using PartWeights = std::vector<std::vector<SkinWeights>>;

/// The skeleton must have a joint.
PartWeights bind_skin(std::span<const Mesh> parts, const Skeleton& skeleton,
                      Progress* progress = nullptr);

/// The parts' own weights, changed only where the change of the skeleton matters. A part without
/// weights gets none, unless a bone that has changed runs through it.
PartWeights rebind_skin(std::span<const Mesh> parts, const Skeleton& before, const Skeleton& after,
                        Progress* progress = nullptr);

}  // namespace ved::ops
