#include "cli/model_files.hpp"

namespace ved::cli {

std::vector<Option> with_save_options(std::vector<Option> options) {
  options.insert(
      options.end(),
      {{"--scale", "F", "Scale the output about the origin, instead of fitting it to .V10"},
       {"--text", "", "Write STL or PLY as text, not binary"},
       {"--srgb-only", "", "Write an OBJ's materials without the linear colors for Blender"}});
  return options;
}

SaveOptions save_options_of(const Given& given) {
  return {.scale = given.number("--scale", 1e-12, 1e12),
          .dialect = {.text = given.has("--text"), .srgb_only = given.has("--srgb-only")}};
}

Loaded read_model(const std::string& file) {
  Loaded loaded;
  with_progress("Reading", [&](Progress& progress) { loaded = load_scene(file, &progress); });
  print_notes(file, loaded.notes);
  return loaded;
}

void write_model(const Scene& scene, const std::string& file, const SaveOptions& options) {
  Notes losses;
  with_progress("Writing",
                [&](Progress& progress) { losses = save_scene(scene, file, options, &progress); });
  print_notes(file, losses);
}

void print_what_was_dropped(const std::string& file, const Loaded& loaded) {
  if (loaded.complete) return;
  const std::vector<std::string_view> dropped(loaded.dropped.begin(), loaded.dropped.end());
  print_notes(file, {"not carried over: " + list_of(dropped, "and")});
}

}  // namespace ved::cli
