#pragma once

#include <functional>

#include "ved/io/formats.hpp"

namespace ved::io {

/// Runs `read` in a child process, and returns its objects' names and meshes, its palette, its
/// notes and its files. Assimp and Draco crash or hang on some damaged files, which must not take
/// unsaved work along; and a process can be canceled at any moment.
Loaded read_isolated(const std::function<Loaded()>& read, Progress* progress);

/// For `read` to call for each file that it opens. The child is stopped when it has used far more
/// processor time than its files can need.
void allow_time_for(std::size_t file_bytes);

}  // namespace ved::io
