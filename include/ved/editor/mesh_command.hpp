#pragma once

#include "ved/editor/command.hpp"

namespace ved {

/// `add.mesh`, which adds what `mesh` holds at the time as a new object. No line of text can hold a
/// mesh, so it is in no table. `mesh` must be valid, and outlive the command.
Command mesh_command(const Mesh& mesh);

}  // namespace ved
