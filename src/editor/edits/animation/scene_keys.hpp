#pragma once

#include "ved/editor/command.hpp"

/// Keys for the palette, the light and the background.
namespace ved::edits {

/// Each changes the scene at rest. In a clip, it sets a key at the present moment instead.
void change_color(Workspace& work, std::uint32_t index, const Ramp& ramp);
void change_light(Workspace& work, const Light& light);

/// After a command has given colors other places in the palette, their keys follow them.
void mend_color_keys(const Scene& before, Scene& after, Notes& notes);

}  // namespace ved::edits
