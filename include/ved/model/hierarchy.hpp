#pragma once

#include "ved/base/buckets.hpp"
#include "ved/model/scene.hpp"

namespace ved {

/// All objects, each after its parent.
std::vector<ObjectId> parents_first(const Scene& scene);

/// An object that is there only to hold its children.
inline bool is_group(const Object& object) {
  return object.mesh.dots.empty() && !object.rig.is_joint && !object.instance;
}

/// The children of each object, as they were when it was made.
class Hierarchy {
 public:
  explicit Hierarchy(const Scene& scene);

  std::span<const ObjectId> children_of(ObjectId object) const { return children_[object]; }

  /// The object and then its descendants, each after its parent.
  std::vector<ObjectId> family_of(ObjectId object) const;

 private:
  Buckets<ObjectId> children_;
};

/// The objects and their descendants, sorted. A joint among them brings none, since a skeleton is
/// fitted joint by joint.
std::vector<ObjectId> with_descendants(const Scene& scene, std::span<const ObjectId> objects);

/// Those of the objects that have no ancestor among them, in their order.
std::vector<ObjectId> outermost(const Scene& scene, std::vector<ObjectId> objects);

}  // namespace ved
