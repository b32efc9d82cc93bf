#pragma once

#include "io/codecs.hpp"

namespace ved::io {

/// Has another ved read the file, and returns its objects, its clips, its palette, its notes
/// and its files. Assimp and Draco crash or hang on some damaged files, which must not take unsaved
/// work along. That ved is the one that $VED_PROGRAM names, or else the one on the path.
Loaded read_isolated(const Source& source);

/// For a reader in that process to call for each file that it opens. It is stopped when it has used
/// far more processor time than its files can need.
void allow_time_for(std::size_t file_bytes);

/// The few keys of a small file may have to become many.
void allow_time_for_clips();

/// Tracing takes about as long for a small file as for a large one.
void allow_time_for_textures();

}  // namespace ved::io
