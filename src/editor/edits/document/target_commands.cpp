#include <algorithm>

#include "editor/edits/groups.hpp"
#include "editor/edits/parameters.hpp"
#include "editor/edits/selection/part.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/target/document_settings.hpp"
#include "ved/target/fit.hpp"

namespace ved::edits {
namespace {

void set_target(Edit& edit) {
  const std::string& name = edit.args.text("name");
  if (edit.work.is_confined && (Path(name).has_extension() || Path(name).has_parent_path()))
    fail("a Lua script can choose a target only by its name, and not by its file");
  choose_target(edit.work.scene, lower_case(name) == "none" ? Target() : load_target(name));
}

void set_export_settings(Edit& edit) {
  Scene& scene = edit.work.scene;
  if (edit.args.flag("reset")) scene.export_settings.clear();
  for (const ExportSetting& setting : export_setting_table()) {
    if (!edit.args.has(setting.name)) continue;
    if (const std::string& text = edit.args.text(setting.name); text == "default") {
      scene.export_settings.erase(setting.name);
    } else {
      keep_setting(scene, named_target(scene), setting.name, text);
    }
  }
}

std::vector<Parameter> export_parameters() {
  std::vector<Parameter> parameters;
  for (const ExportSetting& setting : export_setting_table()) {
    parameters.push_back({.name = setting.name,
                          .type = ParameterType::text,
                          .help = setting.help + '.',
                          .optional = true});
  }
  parameters.push_back(flag("reset", "no", "Whether to clear all settings first."));
  return parameters;
}

void fit_target(Edit& edit) {
  Workspace& work = edit.work;
  if (edit.args.has("name")) set_target(edit);
  Fitted fitted = edit.args.has("fps")
                      ? fit_to_rate(work.scene, work.folder, edit.args.number("fps"), edit.progress)
                      : fit_to_target(work.scene, work.folder, edit.progress);
  if (fitted.scene == work.scene) {
    edit.notes.emplace_back("the model fits already");
    return;
  }
  if (fitted.scene.palette != work.scene.palette)
    work.color = fitted.scene.palette.nearest(work.scene.palette[work.color].color);
  work.scene = std::move(fitted.scene);
  work.selection = {work.selection.mode};
  edit.notes = std::move(fitted.done);
  const Counts counts = baked_counts(work.scene);
  edit.notes.push_back(fmt::format("it fits with {} and {}", counted(counts.dots, "dot"),
                                   counted(counts.polygons, "polygon")));
}

}  // namespace

void add_target_commands(CommandTable& table) {
  table.push_back(
      {.id = "target",
       .label = "Choose the target",
       .help = "Sets the machine that the document is made for.",
       .parameters = {{"name", ParameterType::text, "A target's name or file, or none."}},
       .edit = set_target});
  table.push_back({.id = "export.set",
                   .label = "Change export settings",
                   .help = "Keeps export settings in the document, over those of its target. The "
                           "value default clears one.",
                   .parameters = export_parameters(),
                   .traits = {.has_own_control = true},
                   .edit = set_export_settings});
  table.push_back(
      {.id = "fit-target",
       .label = "Fit the target",
       .help = "Welds, drops faces that cannot be seen, merges, reduces colors, decimates and "
               "scales, only until the check passes for the target.",
       .menu = "Target",
       .parameters = {optional(ParameterType::text, "name", "The target to choose first."),
                      optional(ParameterType::number, "fps",
                               "Frames a second. If given, the model gets as many polygons as the "
                               "target's starter can draw at that rate.",
                               {1, 60})},
       .traits = {.brings_model = true, .has_own_control = true},
       .obstacle = needs_object,
       .edit = fit_target});
}

}  // namespace ved::edits
