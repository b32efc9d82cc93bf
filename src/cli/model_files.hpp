#pragma once

#include "cli/destination.hpp"
#include "ved/io/formats.hpp"

namespace ved::cli {

/// For every subcommand that reads a model.
Option up_option();
Option textures_option();

/// Reads the file that `option` names, with progress, and prints its notes.
Loaded read_model(const Given& given, std::string_view option = "FILE");

/// `options`, and --clip and --time.
std::vector<Option> with_pose_options(std::vector<Option> options);

/// What --clip and --time name.
Moment given_moment(const Given& given, const Scene& scene);

/// With --clip, that pose as a still model, which is no longer all that its file holds.
Loaded in_given_pose(const Given& given, Loaded loaded);

/// `options`, and --in-place and --travel.
std::vector<Option> with_travel_options(std::vector<Option> options);

/// True for --in-place, and false for --travel.
std::optional<bool> given_in_place(const Given& given);

/// `options`, and those of every subcommand that writes a model.
std::vector<Option> with_save_options(std::vector<Option> options);

/// Writes the model of a subcommand whose input is IN. Make it before any long work, as it refuses
/// wrong options and formats.
class ModelWriter {
 public:
  ModelWriter(const Given& given, std::string_view option);

  /// `loaded` is what IN gave. It says what the output could not hold, and what IN held besides.
  void write(const Scene& scene, const Loaded& loaded, std::vector<Path> also_read = {}) const;

 private:
  std::string input_;
  Destination destination_;
  Path format_name_;
  SaveOptions options_;
  std::optional<FileStamp> stamp_;  ///< Of the output, before the work.
  bool forced_;
};

}  // namespace ved::cli
