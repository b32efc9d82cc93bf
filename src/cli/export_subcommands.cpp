#include <algorithm>

#include "cli/check_subcommand.hpp"
#include "cli/depfile.hpp"
#include "cli/export_inputs.hpp"
#include "cli/lua_options.hpp"
#include "cli/model_files.hpp"
#include "cli/target_options.hpp"
#include "ved/lua/exporter.hpp"
#include "ved/target/document_settings.hpp"
#include "ved/target/export.hpp"
#include "ved/target/film.hpp"

namespace ved::cli {
namespace {

bool is_built_in(const std::string& template_name) {
  return std::ranges::count(built_in_templates(), lower_case(template_name), &Template::name) > 0;
}

/// `usual` if it is the user's own or fits the output's extension, or else the one that does.
std::string template_for(const Path& output, const std::string& usual) {
  const std::vector<std::string> fitting = templates_for_extension(extension_of(output));
  if (fitting.empty() || !is_built_in(usual) || std::ranges::count(fitting, lower_case(usual)) > 0)
    return usual;
  if (fitting.size() == 1) return fitting[0];
  throw UsageError(fmt::format(
      "a {} file needs its assembler's syntax: give --template {}", extension_of(output),
      list_of(std::vector<std::string_view>(fitting.begin(), fitting.end()))));
}

/// `--target` or, with no `--template` either, the document's.
std::optional<Target> target_to_export(const Given& given, const Scene& scene) {
  if (given.has("--target") || given.has("--template")) return given_target(given);
  if (!scene.target.empty()) return named_target(scene);
  if (given.has("--film")) throw UsageError("a film needs --target, as the document has none");
  const std::string extension = extension_of(given.text("--output").value_or(""));
  if (extension == ".p8") return load_target("pico8");
  if (templates_for_extension(extension).empty() && !scene.export_settings.contains("template"))
    throw UsageError("export needs --template or --target");
  return std::nullopt;
}

/// Only one that the command line names, by itself or through a target. A document can name none.
std::optional<lua::Exporter> given_exporter(const Given& given,
                                            const std::optional<Target>& target) {
  const std::string of_target =
      target && given.has("--target") ? target->settings.template_name : "";
  const std::string name = given.text("--template").value_or(of_target);
  const TypedValues values = given_values(given, lua::is_lua_file(name));
  if (!lua::is_lua_file(name)) return std::nullopt;
  return lua::Exporter{lua::read_source(name), values, terminal_printer(given)};
}

ExportSettings export_settings_for(const Given& given, const std::optional<Target>& target,
                                   const std::optional<lua::Exporter>& exporter) {
  const Path output = given.text("--output").value_or("");
  ExportSettings settings = target ? target->settings : ExportSettings();
  if (exporter) exporter->apply_own_settings(settings);
  apply_setting_options(given, settings);
  const bool is_lua_for_cartridge =
      settings.template_name == "lua" && extension_of(output) == ".p8";
  if (!given.has("--template") || is_lua_for_cartridge)
    settings.template_name = template_for(output, settings.template_name);
  return settings;
}

/// A cartridge is a whole game, unless it is still what an export made it.
void guard_cartridge(const Given& given, const Path& output) {
  constexpr std::size_t max_cartridge_bytes = 16'000'000;
  std::error_code missing;
  if (extension_of(output) != ".p8" || given.has("--force") ||
      !std::filesystem::is_regular_file(output, missing))
    return;
  const std::string old = read_file(output, max_cartridge_bytes);
  const auto has = [&](std::string_view text) { return old.find(text) != std::string::npos; };
  const bool is_ours = old.starts_with(cartridge_heading) && has("exported by ved") &&
                       old.ends_with("\n}\n") && !has("\nfunction");
  if (has("__lua__") && !is_ours)
    fail(
        "{}: this cartridge holds more than a model; export a .lua file and #include it, or add "
        "--force",
        output.string());
}

/// Everything but FILE that the export depends on.
std::vector<Path> other_inputs(const Loaded& loaded, const std::optional<Target>& target,
                               const ExportSettings& settings) {
  std::vector<Path> files = loaded.files_read;
  if (target && !target->file.empty()) files.push_back(target->file);
  if (!is_built_in(settings.template_name)) files.emplace_back(settings.template_name);
  return files;
}

std::string guarded_rule(const Given& given, const Loaded& loaded, std::vector<Path> inputs) {
  const Destination depfile(given, "--depfile");
  const Destination output(given);
  if (output.is_standard_output()) throw UsageError("--depfile needs a file for --output");
  if (std::filesystem::weakly_canonical(std::filesystem::absolute(depfile.name())) ==
      std::filesystem::weakly_canonical(std::filesystem::absolute(output.name())))
    throw UsageError("--depfile and --output must differ");
  depfile.guard_other(loaded, inputs);
  inputs.insert(inputs.begin(), given.text("FILE").value_or(""));
  return make_rule(output.name(), inputs);
}

Exported exported_film(const Scene& scene, const std::optional<Target>& target,
                       const ExportSettings& settings, Progress& progress) {
  Target screen = target.value_or(Target());
  screen.settings = settings;
  Film film = make_film(scene, screen, &progress);
  return {.bytes = std::move(film.bytes), .extension = ".bin", .notes = std::move(film.notes)};
}

ExitStatus run_export(const Given& given) {
  const std::string file = given.text("FILE").value_or("");
  const Destination destination(given);
  const Loaded loaded = read_export_inputs(given);
  const std::optional<Target> target =
      with_kept_settings(given, loaded.scene, target_to_export(given, loaded.scene));
  const std::optional<lua::Exporter> exporter = given_exporter(given, target);
  const ExportSettings settings = export_settings_for(given, target, exporter);
  Exported exported;
  try {
    with_progress("Exporting", [&](Progress& progress) {
      exported = given.has("--film") ? exported_film(loaded.scene, target, settings, progress)
                 : exporter          ? exporter->run(loaded.scene, settings, file, &progress)
                                     : export_scene(loaded.scene, settings, file, &progress);
    });
  } catch (const Error& error) {
    fail("{}: {}", file, error.what());
  }
  std::vector<Path> inputs = other_inputs(loaded, target, settings);
  inputs.insert(inputs.end(), exported.files_read.begin(), exported.files_read.end());
  // A template of the user's may well write a model.
  if (exported.extension == extension_of(destination.name())) {
    destination.guard_inputs(loaded, inputs);
  } else {
    destination.guard_other(loaded, inputs);
  }
  guard_cartridge(given, destination.name());
  if (given.has("--depfile"))
    Destination(given, "--depfile").write(guarded_rule(given, loaded, inputs));
  destination.write(exported.bytes);
  print_notes(file, exported.notes);
  return ExitStatus::done;
}

}  // namespace

void add_engine_subcommands(Subcommands& table) {
  table.push_back(check_subcommand());
  std::vector<Option> options{
      {"FILE", "", "The model", Occurs::required},
      more_files_option(),
      {"-o,--output", "OUT", "The file to write, or - for standard output", Occurs::required},
      target_option("Start from a machine's settings"),
      {"--film", "", "Write a film of the clip, or else of a turntable, in place of tables"},
      {"--depfile", "FILE", "Also write a rule for make that lists every file that was read"},
      textures_option(),
      set_option("exporter"),
      up_option(),
      Destination::force_option()};
  add_setting_options(options);
  table.push_back({"export", "Write a model as source code or raw tables",
                   with_travel_options(with_time_option(options)), run_export});
}

}  // namespace ved::cli
