#include "cli/destination.hpp"

#include <cstdio>
#include <cstring>

namespace ved::cli {
namespace {

bool has_contents(const Path& file) {
  std::error_code missing;
  return std::filesystem::file_size(file, missing) > 0 && !missing;
}

/// A file that cannot be read may still be someone's work.
bool holds_a_model(const Path& file) {
  try {
    return has_contents(file) &&
           load_scene(file, nullptr, {}, TextureReading::mean).scene.counts().dots > 0;
  } catch (const Error&) {
    return true;
  }
}

}  // namespace

Option Destination::force_option() {
  return {"--force", "", "Replace the output even if that loses data"};
}

Option Destination::format_option(std::string_view usual) {
  return {"--format", "EXTENSION", fmt::format("The format of standard output ({})", usual)};
}

Destination::Destination(const Given& given, std::string_view option)
    : given_(given), name_(given.text(option).value_or("")) {
  if (given.has("--format") && !is_standard_output()) {
    throw UsageError("--format is for standard output; a file's extension chooses its format");
  }
}

bool Destination::is(const Path& file) const {
  std::error_code missing;
  return !is_standard_output() && std::filesystem::equivalent(file, name_, missing);
}

Path Destination::format_name(std::string_view usual) const {
  if (!is_standard_output()) return name_;
  return Path("output").replace_extension(given_.text("--format").value_or(std::string(usual)));
}

void Destination::refuse(std::string_view reason) const {
  if (!given_.has("--force")) fail("{}: {}; choose another name, or add --force", name_, reason);
}

void Destination::guard_inputs(const Loaded& loaded, std::vector<Path> also_read) const {
  also_read.insert(also_read.end(), loaded.files_read.begin(), loaded.files_read.end());
  for (const std::string_view option : {"FILE", "--script", "--target"}) {
    if (const auto file = given_.text(option)) also_read.emplace_back(*file);
  }
  for (const Path& file : also_read) {
    if (is(file)) refuse("the output would overwrite its own input");
  }
}

void Destination::guard_other(const Loaded& loaded, std::vector<Path> also_read) const {
  guard_inputs(loaded, std::move(also_read));
  const Path file = follow_links(name_);
  if ((format_of(file) || extension_of(file) == ".target") && has_contents(file)) {
    refuse(
        fmt::format("the output is not a {} file, and must not replace one", extension_of(file)));
  }
}

void Destination::guard_model(const Scene& result, const Loaded& loaded,
                              std::vector<Path> also_read) const {
  guard_inputs(loaded, std::move(also_read));
  if (!loaded.complete && is(given_.text("IN").value_or(""))) {
    const std::vector<std::string_view> dropped(loaded.dropped.begin(), loaded.dropped.end());
    refuse("writing over it would lose " + list_of(dropped, "and"));
  }
  if (result.counts().dots == 0 && !is_standard_output() && holds_a_model(name_)) {
    refuse(given_.has("IN") ? "the result is empty, and would replace a model"
                            : "no IN was given, so the result is empty, and would replace a model");
  }
}

void Destination::write(std::string_view bytes) const {
  if (!is_standard_output()) return write_file(name_, bytes);
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size())
    fail("cannot write the output: {}", std::strerror(errno));
}

}  // namespace ved::cli
