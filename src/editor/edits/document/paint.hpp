#pragma once

#include <functional>

#include "ved/editor/command.hpp"
#include "ved/ops/elements.hpp"

namespace ved::edits {

/// Runs something that cuts or merges the pieces of an object's painted faces. Its selected faces
/// stay selected.
void change_pieces(Workspace& work, ObjectId id,
                   const std::function<ops::Renumbering(Mesh&)>& change);

/// Runs a command's edit, and then lets the painted faces follow it: see `ops::keep_paint`.
void edit_with_paint(const Command& command, Edit& edit);

}  // namespace ved::edits
