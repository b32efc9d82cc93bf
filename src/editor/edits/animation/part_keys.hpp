#pragma once

#include "ved/editor/command.hpp"

/// What `move`, `rotate` and `scale` do to whole objects in a clip. Their arguments are in the
/// scene's space as it is posed, and keys are in each object's own.
namespace ved::edits {

void key_move(Edit& edit);
void key_turn(Edit& edit);
void key_scale(Edit& edit, const Mat3& matrix);

}  // namespace ved::edits
