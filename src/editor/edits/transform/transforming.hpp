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

/// The same for objects that move as one. A skeleton that only they use goes along.
void transform_together(Edit& edit, std::span<const ObjectId> ids, const ops::Transform& change);
void transform_all(Edit& edit, const ops::Transform& change);

}  // namespace ved::edits
