#pragma once

#include "editor/edits/selection/part.hpp"
#include "ved/ops/deform.hpp"

/// What the commands that build and add shapes share among their files.
namespace ved::edits {

void add_deform_commands(CommandTable& table);
void add_outline_commands(CommandTable& table);
void add_pixels_command(CommandTable& table);

/// Applies the part's live mirror, with a note, if the change would not treat both halves alike.
/// Elements that keep clear of the seam may change in any way, and their image follows.
void apply_mirror_unless_symmetric(Part& part, const ops::Deformation& change, Notes& notes);

}  // namespace ved::edits
