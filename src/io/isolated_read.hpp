#pragma once

#include <functional>

#include "ved/io/formats.hpp"

namespace ved::io {

/// Runs `read` in a child process, and returns its objects' names and meshes, its palette and its
/// notes. Assimp crashes on some damaged files, which must not take unsaved work along; and a
/// process can be canceled at any moment.
Loaded read_isolated(const std::function<Loaded()>& read, Progress* progress);

}  // namespace ved::io
