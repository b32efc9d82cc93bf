#pragma once

#include "ved/editor/command.hpp"

namespace ved::edits {

/// Runs an edit command while a clip is in use, in the way that its `CommandTraits::keying` asks
/// for.
void edit_in_clip(const Command& command, Edit& edit);

}  // namespace ved::edits
