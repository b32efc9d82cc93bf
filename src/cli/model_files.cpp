#include "cli/model_files.hpp"

#include "cli/subcommand.hpp"

namespace ved::cli {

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
