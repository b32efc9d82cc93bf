#pragma once

#include "ved/base/progress.hpp"
#include "ved/model/scene.hpp"

/// Left and right, across the plane x = 0.
namespace ved::edits {

/// Empty if the name tells no side.
std::string name_on_other_side(std::string name);

/// The object on the other side: by "left" and "right" in the names, or else by mirrored bounds or
/// pivots. One that has none is its own twin.
ObjectId twin_of(const Scene& scene, ObjectId id);

/// The keys of `from` as its twin `to` takes them. Their shapes are added to `to`'s mesh.
/// With `keep_own`, which needs the two to be one, dots whose images stay at rest keep their
/// offset.
Motion mirrored_keys(Motion keys, const Object& from, Object& to, bool keep_own,
                     Progress* progress);

}  // namespace ved::edits
