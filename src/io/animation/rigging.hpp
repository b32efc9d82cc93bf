#pragma once

#include <span>

#include "io/animation/binding.hpp"
#include "ved/io/formats.hpp"

namespace ved::io {

/// Gives the objects, which have a binding each, the clips, parents, pivots, keys, shapes and
/// weights that make them move as the nodes do. It adds joints and other empty objects after them.
/// Returns the object that each node has become, if any.
std::vector<ObjectId> rig_objects(Loaded& loaded, std::span<Binding> bindings,
                                  NodeAnimation animation, Progress* progress);

}  // namespace ved::io
