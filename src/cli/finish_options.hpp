#pragma once

#include "ved/cli/subcommand.hpp"
#include "ved/picture/picture_options.hpp"

namespace ved::cli {

/// `own`, followed by the options for the look, shadows, outlines and sprites' colors.
std::vector<Option> with_finish_options(std::vector<Option> own);

/// Throws a UsageError for a wrong value.
Finish read_finish(const Given& given);

/// The file that --palette names, unless that is a built-in one.
std::vector<Path> palette_files(const Given& given);

}  // namespace ved::cli
