#include "cli/export_inputs.hpp"
#include "cli/model_files.hpp"
#include "cli/target_options.hpp"
#include "ved/target/document_settings.hpp"
#include "ved/target/starter.hpp"

namespace ved::cli {
namespace {

std::string names_in_a_row(const std::vector<std::string>& names) {
  return list_of(std::vector<std::string_view>(names.begin(), names.end()), "and");
}

std::vector<StarterInput> read_starter_inputs(const Given& given) {
  std::vector<StarterInput> inputs{{read_model(given).scene, given.text("FILE").value_or("")}};
  for (const std::string& file : given.all("MORE")) {
    Given one = given;
    one.values["FILE"] = {file};
    inputs.push_back({read_model(one).scene, file});
  }
  return inputs;
}

ExitStatus run_starter(const Given& given) {
  const std::string file = given.text("FILE").value_or("");
  const std::string folder = given.text("--output").value_or("");
  if (folder == "-") throw UsageError("a starter is a folder, and cannot go to standard output");
  std::optional<Target> target = given_target(given);
  const std::vector<StarterInput> inputs = read_starter_inputs(given);
  const Scene& scene = inputs[0].scene;
  if (!target && scene.target.empty())
    throw UsageError("starter needs --target, as the document has none");
  target = with_kept_settings(given, scene, target ? target : named_target(scene));

  Starter starter;
  with_progress("Writing the starter", [&](Progress& progress) {
    starter = write_starter(inputs, target.value(), {given.all("--clip"), given.has("--film")},
                            folder, &progress);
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
       {{"FILE", "", "The model, or a scene", Occurs::required},
        more_files_option(),
        {"-o,--output", "FOLDER", "Where to write; of its files, only the model's data is replaced",
         Occurs::required},
        {"--target", "NAME", "The machine: gba, vga, amiga or pico8 (the document's)"},
        {"--clip", "NAME", "A clip to include; the first one plays", Occurs::repeated},
        {"--film", "", "Play the clip, or else a turntable, from pictures worked out beforehand"},
        textures_option(),
        up_option()},
       run_starter});
}

}  // namespace ved::cli
