#pragma once

#include "editor/edits/selection/part.hpp"
#include "ved/ops/transform.hpp"

/// Moving dots and objects, within the rules of a live mirror.
namespace ved::edits {

bool takes_whole_objects(const Workspace& work);

/// The objects whose pivots move with the selection: those that are selected whole, in any mode.
std::vector<ObjectId> rigs_taken_along(const Workspace& work);

/// Moves an object's dots in scope. With a live mirror, none leaves its plane or passes through.
void reshape(Edit& edit, ObjectId id, const std::function<void(Mesh&, const Dots&)>& change);

/// A whole object takes its mirror's plane along. Other dots follow within the radius `soft=`.
void transform_part(Edit& edit, ObjectId id, const ops::Transform& change);

void transform_all(Edit& edit, const ops::Transform& change);

/// Transforms all of a mesh, with its mirror's plane. True if the mirror had to be applied instead.
bool transform_whole(Object& object, const ops::Transform& change);

/// What moves as one.
struct Body {
  std::vector<ObjectId> objects;  ///< Sorted.
  Bounds box;
};

/// Each object in scope, with the children that go along with it.
std::vector<Body> bodies_in_scope(const Edit& edit);

/// Where whole objects have been taken.
using Moves = std::map<ObjectId, Affine>;

/// Transforms objects as one, and notes that. A skeleton that only they use goes along.
void transform_together(Edit& edit, std::span<const ObjectId> ids, const ops::Transform& change,
                        Moves& moves);

/// After such moves: a source that went as a whole leaves its instances where they were.
void leave_instances_behind(Workspace& work, const Moves& moves);

}  // namespace ved::edits
