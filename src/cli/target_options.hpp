#pragma once

#include <optional>
#include <vector>

#include "ved/cli/subcommand.hpp"
#include "ved/target/target.hpp"

namespace ved::cli {

/// `--target`, with the built-in names after `purpose` in its help.
Option target_option(std::string_view purpose);
std::optional<Target> given_target(const Given& given);

/// `target` or else the defaults, under the export settings of the document that FILE names.
/// Nothing if there is neither.
std::optional<Target> with_kept_settings(const Given& given, const Scene& scene,
                                         std::optional<Target> target);

/// An option for each export setting.
void add_setting_options(std::vector<Option>& options);

/// `options`, and --time, with which the setting --clip gives a still pose in place of frames.
std::vector<Option> with_time_option(std::vector<Option> options);

/// Changes the settings that were given.
void apply_setting_options(const Given& given, ExportSettings& settings);

}  // namespace ved::cli
