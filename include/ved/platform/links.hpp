#pragma once

#include "ved/platform/files.hpp"

namespace ved {

/// Whether `folder / name` is inside the folder, whatever links lie on the way. It need not exist.
/// On Windows any link counts as leading out, since following one could log in to a server.
bool stays_in_folder(const Path& folder, const Path& name);

}  // namespace ved
