#pragma once

#include <array>

#include "ved/model/scene.hpp"

/// Linear blend skinning. A joint is an object whose `Rig::is_joint` is set. It is keyed like any
/// other, and its pivot is where it lies. A dot of a skinned mesh goes to the weighted mean of the
/// places to which its joints carry it. The mesh as it is stored is the bind pose.
namespace ved {

inline constexpr std::size_t max_influences = 4;

/// Weights are whole numbers of these parts, so that they add up exactly, in a file too.
inline constexpr std::uint32_t full_weight = 10'000;

/// A joint that is not valid stands for the dot's own object.
struct JointShare {
  ObjectId joint;
  double share = 1;
};

/// Which joints carry one dot. What they leave of `full_weight` goes to the dot's own object, which
/// then counts as one of the four.
struct SkinWeights {
  struct Influence {
    ObjectId joint;
    std::uint32_t weight = 0;

    bool operator==(const Influence&) const = default;
  };

  /// Heaviest first. Those without weight have no joint.
  std::array<Influence, max_influences> influences{};

  /// Adds up the shares of each joint, keeps the four largest, and scales those to a sum of 1.
  static SkinWeights of(std::span<const JointShare> shares);
  static SkinWeights rigid(ObjectId joint) { return of(std::array{JointShare{joint}}); }

  /// They add up to 1, and include the own object's.
  std::vector<JointShare> shares() const;
  double share_of(ObjectId joint) const;

  bool operator==(const SkinWeights&) const = default;
};

/// One for each dot, or none if the mesh has no skin.
const SharedArray<SkinWeights>& skin_of(const Mesh& mesh);
void set_skin(Mesh& mesh, SharedArray<SkinWeights> weights);
inline bool is_skinned(const Mesh& mesh) { return !skin_of(mesh).empty(); }

/// Those that have any weight, in order.
std::vector<ObjectId> joints_of(const Mesh& mesh);

/// All joints of a scene, in order.
std::vector<ObjectId> joints_in(const Scene& scene);

/// Where a joint lies at rest.
inline Vec3 joint_position(const Object& joint) { return joint.rig.pivot.value_or(Vec3(0)); }

using ObjectMap = std::function<ObjectId(ObjectId)>;

/// Gives each joint's weight to another, in the dots from `first` on. `map` also gets the invalid
/// number that stands for the own object.
void reassign_weights(Mesh& mesh, const ObjectMap& map, DotId first = DotId(0));

/// For objects that get other numbers: changes all that an object says about others.
void renumber_references(Object& object, const ObjectMap& map);

/// What carries a dot. `placements` are those of all objects, and `own` is its object's.
Affine skin_placement(const SkinWeights& weights, std::span<const Affine> placements,
                      const Affine& own);

/// `dots` as the mesh's skin carries them.
SharedArray<Vec3> skinned_dots(const SharedArray<Vec3>& dots, const Mesh& mesh,
                               std::span<const Affine> placements, const Affine& own);

/// Appends a few poses of a skinned object to `mesh`, which has its dots, as shapes that no key
/// uses. An algorithm that knows only of shapes then sees where the mesh bends.
void add_sample_poses(Mesh& mesh, const Scene& scene, ObjectId object);

}  // namespace ved
