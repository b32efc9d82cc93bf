#pragma once

#include <string>

#include "cli/subcommand.hpp"
#include "ved/io/formats.hpp"

namespace ved::cli {

/// `options`, and those of every subcommand that writes a model.
std::vector<Option> with_save_options(std::vector<Option> options);
SaveOptions save_options_of(const Given& given);

// Reading and writing with progress, and with their notes printed.

Loaded read_model(const std::string& file);
void write_model(const Scene& scene, const std::string& file, const SaveOptions& options = {});

/// For a model that is written out again: says what its file held that ved does not keep.
void print_what_was_dropped(const std::string& file, const Loaded& loaded);

}  // namespace ved::cli
