#pragma once

#include "ved/cli/subcommand.hpp"
#include "ved/io/formats.hpp"

namespace ved::cli {

/// The models after FILE, for `export` and `check`.
Option more_files_option();

/// FILE and those as one scene, with one palette. With --time, it is a still pose.
Loaded read_export_inputs(const Given& given);

}  // namespace ved::cli
