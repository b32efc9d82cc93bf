#pragma once

#include "io/formats/gltf/gltf_layout.hpp"

// An object is written as the node of its own number, whose origin is its pivot and whose axes are
// its own.

namespace ved::io {

/// With each object's dots and shapes as its node sees them. The rigs stay as they are.
Scene in_node_coordinates(Scene scene);

/// The members that place a node within its parent at rest, each after a comma.
std::string node_placement_json(const Scene& scene, ObjectId id);

/// An animation for each clip. The data of its accessors is added to `numbers`.
JsonList lay_out_clips(const Scene& scene, GltfLayout& layout, std::vector<float>& numbers);

/// Of the keys of a camera, of what it aims at, and of their ancestors, in no order.
std::vector<double> times_that_move(const Scene& scene, ObjectId camera, ClipId clip);

}  // namespace ved::io
