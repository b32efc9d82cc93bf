#pragma once

#include <functional>

#include "ved/model/hierarchy.hpp"

/// An instance shows its source with all descendants, which may be instances themselves. In a clip
/// they move by their own keys and then by the instance's, but not with the source's parent.
namespace ved {

inline constexpr std::size_t max_instance_depth = 64;

bool has_instances(const Scene& scene);
std::vector<ObjectId> instances_in(const Scene& scene);

/// Nothing for a map that presses things flat.
std::optional<Affine> inverse_of(const Affine& map);

/// Throws an Error unless all sources exist, no instance shows itself, and what the instances
/// expand to is within the limits. The parents must be valid.
void validate_instances(const Scene& scene);

/// For a whole object that is transformed: takes its pivot, axes and keys along.
void transform_rig(Rig& rig, const Affine& change);

/// One of the objects that an instance of some source needs.
struct SourceMember {
  ObjectId object;
  ObjectId parent;  ///< Its place among the members. Not valid for those that the instance carries.
  bool is_shown = true;  ///< If not, it lies outside the source, and only carries a skin.
};

/// What an instance shows, as ordinary objects. The members' copies come first, in their order.
///
/// One object's keys cannot turn it within an uneven stretch. Such a member gets two groups above
/// it, which come last: the outer one stretches, the inner one turns, and the member's own keys
/// take the stretch out of its mesh.
struct CopiedMembers {
  std::vector<Object> objects;
  std::vector<ObjectId> originals;  ///< For each object, the member that it is there for.

  /// The place of a member's copy, or else of the outer group above that.
  std::size_t head_of(ObjectId member) const;
};

/// The sources of a scene, each looked at once.
class Sources {
 public:
  explicit Sources(Scene scene) : scene_(std::move(scene)), hierarchy_(scene_) {}

  const Scene& scene() const { return scene_; }
  const Hierarchy& hierarchy() const { return hierarchy_; }

  /// The source comes first, and each member after its parent.
  const std::vector<SourceMember>& members_of(ObjectId source);

  /// The objects with dots that these objects hold or show, at any depth. Sorted.
  std::vector<ObjectId> meshes_in(std::vector<ObjectId> objects) const;

  /// The members where an instance shows them, to be numbered from `first` and held by `holder`.
  /// Instances among them keep their sources. `transform` places a member's mesh.
  CopiedMembers copied_members(const Instance& instance, ObjectId holder, std::size_t first,
                               const std::function<void(Object&, const Affine&)>& transform);

 private:
  const Scene scene_;
  Hierarchy hierarchy_;
  std::map<ObjectId, std::vector<SourceMember>> members_;
};

/// Each instance becomes a group of ordinary objects, which go to the end. Clips are kept.
Scene without_instances(Scene scene);

/// The same for only some instances of a stored scene, and for all that those show.
Scene with_expanded(Scene scene, std::span<const ObjectId> instances);

/// For each object of `without_instances`, the stored one that it is or was copied from.
std::vector<ObjectId> originals_in_expansion(const Scene& stored);

}  // namespace ved
