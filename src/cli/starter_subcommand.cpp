#include "cli/model_files.hpp"
#include "cli/target_options.hpp"
#include "ved/target/document_settings.hpp"
#include "ved/target/starter.hpp"

namespace ved::cli {
namespace {

std::string names_in_a_row(const std::vector<std::string>& names) {
  return list_of(std::vector<std::string_view>(names.begin(), names.end()), "and");
}

ExitStatus run_starter(const Given& given) {
  const std::string file = given.text("FILE").value_or("");
  const std::string folder = given.text("--output").value_or("");
  if (folder == "-") throw UsageError("a starter is a folder, and cannot go to standard output");
  std::optional<Target> target = given_target(given);
  const Scene scene = read_model(given).scene;
  if (!target && scene.target.empty())
    throw UsageError("starter needs --target, as the document has none");
  target = with_kept_settings(given, scene, target ? target : named_target(scene));

  Starter starter;
  with_progress("Writing the starter", [&](Progress& progress) {
    starter = write_starter(scene, target.value(), given.text("--clip").value_or(""), file, folder,
                            &progress);
  });
  print_notes(file, starter.notes);
  fmt::print("Wrote {}.\n", names_in_a_row(starter.written));
  if (!starter.kept.empty()) fmt::print("Kept {}.\n", names_in_a_row(starter.kept));
  fmt::print("{}\n", starter.next_step);
  return ExitStatus::done;
}

}  // namespace

void add_starter_subcommand(Subcommands& table) {
  table.push_back(
      {"starter",
       "Write a small project that plays a model on an old machine",
       {{"FILE", "", "The model", Occurs::required},
        {"-o,--output", "FOLDER", "Where to write; of its files, only the model's data is replaced",
         Occurs::required},
        {"--target", "NAME", "The machine: gba, vga, amiga or pico8 (the document's)"},
        {"--clip", "NAME", "The clip to play"},
        textures_option(),
        up_option()},
       run_starter});
}

}  // namespace ved::cli
