#include "cli/target_options.hpp"

#include "ved/target/document_settings.hpp"

namespace ved::cli {
namespace {

std::string alternatives(std::span<const std::string_view> choices, std::string_view joint) {
  std::string text;
  for (const std::string_view choice : choices)
    text.append(text.empty() ? "" : joint).append(choice);
  return text;
}

}  // namespace

Option target_option(std::string_view purpose) {
  return {"--target", "NAME",
          fmt::format("{}: vga, amiga, gba, pico8, playdate, one of your own, or a .target file",
                      purpose)};
}

std::optional<Target> given_target(const Given& given) {
  const auto name = given.text("--target");
  if (!name) return std::nullopt;
  return load_target(*name);
}

std::optional<Target> with_kept_settings(const Given& given, const Scene& scene,
                                         std::optional<Target> target) {
  if (scene.export_settings.empty()) return target;
  Scene kept{.export_settings = scene.export_settings};
  // An option takes the place even of a setting that could not be used.
  if (given.has("--template")) kept.export_settings.erase("template");
  return with_document_settings(std::move(target).value_or(Target()), kept,
                                Path(given.text("FILE").value_or("")).parent_path());
}

void add_setting_options(std::vector<Option>& options) {
  for (const ExportSetting& setting : export_setting_table()) {
    Option option{fmt::format("--{}", setting.name), "TEXT", std::string(setting.help)};
    if (setting.type == ParameterType::number || setting.type == ParameterType::integer) {
      option.value = std::string("N");
    } else if (setting.type == ParameterType::choice) {
      option = std::move(option).one_of(setting.choices);
    } else if (!setting.choices.empty()) {
      option.help += fmt::format(" ({})", alternatives(setting.choices, " | "));
    }
    const std::string usual = setting.get({});
    if (!usual.empty() && setting.name != "template")
      option.help += fmt::format("; default {}", usual);
    options.push_back(std::move(option));
  }
}

std::vector<Option> with_time_option(std::vector<Option> options) {
  options.push_back(
      Option("--time", "SECONDS", "Take the clip's pose at this time, as a still model")
          .taking(ParameterType::number, 0, max_coordinate));
  return options;
}

void apply_setting_options(const Given& given, ExportSettings& settings) {
  for (const ExportSetting& setting : export_setting_table()) {
    try {
      if (const auto text = given.text(fmt::format("--{}", setting.name)))
        setting.set(settings, *text);
    } catch (const Error& error) {
      throw UsageError(fmt::format("--{}", error.what()));
    }
  }
  if (given.has("MORE")) settings.add(TableKind::objects);
  if (given.has("--time")) settings.clip.clear();
  for (const std::string_view option : {"--frames", "--animate"}) {
    if (given.has(option) && settings.clip.empty())
      throw UsageError(fmt::format("{} needs --clip, and no --time", option));
  }
}

}  // namespace ved::cli
