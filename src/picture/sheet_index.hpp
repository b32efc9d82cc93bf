#pragma once

#include <string>

#include "ved/picture/picture.hpp"

namespace ved {

/// In the "JSON array" layout of Aseprite and sprite packers, with each frame's angle added.
std::string sheet_index(const Path& sheet, const PictureFrames& frames,
                        const PictureOptions& options);

/// The user named only the picture, so a file of the index's name may be something else entirely.
void require_replaceable_index(const Path& path);

}  // namespace ved
