#include "cli/check_subcommand.hpp"
#include "cli/model_files.hpp"
#include "cli/target_options.hpp"
#include "ved/engine/export.hpp"

namespace ved::cli {
namespace {

/// The built-in template that an extension can only mean. Assemblers share theirs.
std::optional<std::string> template_for(const Path& output) {
  const std::string extension = extension_of(output);
  if (extension == ".h") return "c";
  if (extension == ".lua" || extension == ".json" || extension == ".bin")
    return extension.substr(1);
  return std::nullopt;
}

/// The options, over those of `--target` or, with no `--template` either, the document's target.
ExportSettings export_settings_for(const Given& given, const Scene& scene) {
  std::optional<Target> target = given_target(given);
  const auto implied = template_for(*given.text("--output"));
  if (!target && !given.has("--template")) {
    if (scene.target.empty() && !implied) throw UsageError("export needs --template or --target");
    if (!scene.target.empty()) target = load_target(scene.target);
  }
  ExportSettings settings = target ? target->settings : ExportSettings();
  if (implied && !Path(settings.template_name).has_extension()) settings.template_name = *implied;
  apply_setting_options(given, settings);
  return settings;
}

ExitStatus run_export(const Given& given) {
  const std::string file = given.text("FILE").value_or("");
  const Destination destination(given);
  if (given.has("--clip") && !given.has("--time")) throw UsageError("--clip needs --time");
  const Loaded loaded = in_given_pose(given, read_model(given));
  const ExportSettings settings = export_settings_for(given, loaded.scene);
  Exported exported;
  try {
    with_progress("Exporting", [&](Progress& progress) {
      exported = export_scene(loaded.scene, settings, file, &progress);
    });
  } catch (const Error& error) {
    fail("{}: {}", file, error.what());
  }
  // A template of the user's may well write a model.
  if (exported.extension == extension_of(destination.name())) {
    destination.guard_inputs(loaded, {settings.template_name});
  } else {
    destination.guard_other(loaded, {settings.template_name});
  }
  destination.write(exported.bytes);
  print_notes(file, exported.notes);
  return ExitStatus::done;
}

}  // namespace

void add_engine_subcommands(Subcommands& table) {
  table.push_back(check_subcommand());
  std::vector<Option> options{
      {"FILE", "", "The model", Occurs::required},
      {"-o,--output", "OUT", "The file to write, or - for standard output", Occurs::required},
      target_option("Start from a machine's settings"),
      up_option(),
      Destination::force_option()};
  add_setting_options(options);
  table.push_back({"export", "Write a model as source code or raw tables",
                   with_pose_options(options), run_export});
}

}  // namespace ved::cli
