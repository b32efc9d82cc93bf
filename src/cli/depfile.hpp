#pragma once

#include <span>
#include <string>

#include "ved/platform/files.hpp"

namespace ved::cli {

/// A rule for make, and an empty one for each input, so that a deleted file stops nothing.
/// Throws an Error for a name that make would read as more than a name.
std::string make_rule(const Path& output, std::span<const Path> inputs);

}  // namespace ved::cli
