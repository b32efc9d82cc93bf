#include "ved/target/document_settings.hpp"

#include <algorithm>

#include "ved/model/posing.hpp"
#include "ved/platform/links.hpp"
#include "ved/target/export.hpp"

namespace ved {
namespace {

const ExportSetting& setting_called(std::string_view name) {
  const auto table = export_setting_table();
  const auto found = std::ranges::find(table, name, &ExportSetting::name);
  if (found == table.end()) fail("there is no export setting '{}'", name.substr(0, 60));
  return *found;
}

bool is_built_in_template(std::string_view name) {
  return std::ranges::count(built_in_templates(), lower_case(name), &Template::name) > 0;
}

bool leads_down(const Path& path) {
  return !path.empty() && !path.has_root_path() &&
         std::find(path.begin(), path.end(), "..") == path.end();
}

void require_own_template(std::string_view name) {
  if (is_built_in_template(name) || (leads_down(name) && extension_of(name) == ".mustache")) return;
  fail(
      "a document's template must be built in, or a .mustache file in its folder or below, not "
      "'{}'; a target file or --template can name any other",
      name.substr(0, 80));
}

/// A downloaded archive can bring links along with the document.
Path template_in(const Path& folder, std::string_view name) {
  if (!stays_in_folder(folder, name))
    fail("template '{}' leads out of the document's folder", name.substr(0, 80));
  return folder / name;
}

/// Returns whether that changed the template.
bool set_as_stored(ExportSettings& settings, const ExportSetting& setting, std::string_view text) {
  const std::string old_template = settings.template_name;
  setting.set(settings, text);
  if (settings.template_name == old_template) return false;
  require_own_template(settings.template_name);
  return true;
}

}  // namespace

Target named_target(const Scene& scene) {
  return scene.target.empty() ? Target{.label = "No machine"}
                              : load_target(path_named_in_a_file(scene.target).string());
}

std::optional<Target> document_target(const Scene& scene, const Path& folder) {
  if (scene.target.empty() && scene.export_settings.empty()) return std::nullopt;
  return with_document_settings(named_target(scene), scene, folder);
}

Target with_document_settings(Target target, const Scene& scene, const Path& folder) {
  std::string& layout = target.settings.template_name;
  try {
    for (const auto& [name, text] : scene.export_settings) {
      if (set_as_stored(target.settings, setting_called(name), text) &&
          !is_built_in_template(layout))
        layout = template_in(folder, layout).string();
    }
  } catch (const Error& error) {
    fail("in the document's export settings, which 'export.set reset=yes' clears: {}",
         error.what());
  }
  return target;
}

void keep_setting(Scene& scene, const Target& target, std::string_view name,
                  std::string_view text) {
  const ExportSetting& setting = setting_called(name);
  ExportSettings settings = target.settings;
  set_as_stored(settings, setting, text);
  if (!settings.clip.empty()) find_clip(scene, settings.clip);
  if (settings == target.settings) {
    scene.export_settings.erase(setting.name);
  } else {
    scene.export_settings[setting.name] = setting.get(settings);
  }
}

void choose_target(Scene& scene, const Target& target) {
  scene.target = target.name;
  for (const ExportSetting& setting : export_setting_table()) {
    const auto kept = scene.export_settings.find(setting.name);
    if (kept != scene.export_settings.end() && kept->second == setting.get(target.settings))
      scene.export_settings.erase(kept);
  }
}

}  // namespace ved
