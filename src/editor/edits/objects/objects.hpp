#pragma once

#include "editor/edits/selection/part.hpp"

namespace ved::edits {

/// Without the spaces around it. Throws an Error unless it suits an object or a clip.
std::string checked_name(std::string_view text);

/// Appends an object under a name that no other has, and makes it the active one.
ObjectId add_object(Workspace& work, Object object);
std::vector<ObjectId> add_objects(Workspace& work, std::vector<Object> objects);

/// Lets the children of objects that are about to go keep their poses, and tells of stand-ins.
void hand_down_motion(Edit& edit, std::span<const ObjectId> leaving);

/// Keeps the selection and the active object on the objects that are left, which keep their poses.
/// `ids` are sorted.
void erase_objects(Edit& edit, const std::vector<ObjectId>& ids);

/// The object that `object=` names, made active, or else the active one.
ObjectId named_object(Edit& edit);

/// The active object, or a new one if that is an instance or the document is empty.
ObjectId receiving_object(Workspace& work);

/// These throw an Error that names a number that is not there.
ObjectId object_numbered(const Scene& scene, std::size_t number);
Dots dots_numbered(const Mesh& mesh, const Numbers& numbers);
Polygons polygons_numbered(const Mesh& mesh, const Numbers& numbers);

}  // namespace ved::edits
