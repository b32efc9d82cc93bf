#pragma once

#include "ved/cli/subcommand.hpp"
#include "ved/render/shot.hpp"

namespace ved::cli {

/// `own`, followed by the options that `render` and `bench` share.
std::vector<Option> with_shot_options(std::vector<Option> own);

/// Throws a UsageError for a wrong value. Options that are not given keep their `defaults`.
ShotOptions read_shot_options(const Given& given, const ShotOptions& defaults = {});

Subcommand bench_subcommand();

}  // namespace ved::cli
