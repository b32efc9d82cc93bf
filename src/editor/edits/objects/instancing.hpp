#pragma once

#include "editor/edits/selection/part.hpp"
#include "ved/model/hierarchy.hpp"

/// What the commands for groups and instances share.
namespace ved::edits {

/// A scene at rest, in which all that an object holds or shows is among its descendants.
class Contents {
 public:
  explicit Contents(const Scene& stored);

  const Scene& scene() const { return scene_; }
  std::vector<ObjectId> family_of(ObjectId object) const { return hierarchy_.family_of(object); }

  /// The middle of the bottom of its box.
  Vec3 base_of(std::span<const ObjectId> objects) const;

  /// What is on show of its family, or all of it if it is hidden itself.
  Mesh mesh_of(ObjectId object) const;

  /// The same without the children that it has in the stored scene.
  Mesh own_mesh_of(ObjectId object) const;

 private:
  Mesh merged(std::span<const ObjectId> family) const;

  std::size_t stored_count_;
  Scene scene_;
  Hierarchy hierarchy_;
};

/// The selected objects that no other selected one holds. Throws an Error if all are joints.
std::vector<ObjectId> objects_to_instance(const Workspace& work);

/// Makes instances of objects, in any number.
class InstanceMaker {
 public:
  InstanceMaker(const Scene& scene, const Contents& contents, ObjectId original);

  /// The original, as `change` takes it elsewhere.
  Object make(const Affine& change) const;

 private:
  Object model_;
};

/// Adds and selects them.
void add_instances(Workspace& work, std::vector<Object> instances);

/// Throws an Error if the document cannot hold so many more objects.
void require_room_for_objects(const Scene& scene, std::size_t more);

/// Puts objects under a new one, and selects that.
ObjectId group_objects(Workspace& work, std::vector<ObjectId> objects, std::string name);

}  // namespace ved::edits
