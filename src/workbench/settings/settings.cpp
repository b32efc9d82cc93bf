#include "ved/workbench/settings.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include "ved/base/error.hpp"

namespace ved {
namespace {

using Json = nlohmann::json;

constexpr std::size_t max_recent_files = 10;

std::vector<std::string> names_of(const std::vector<Path>& files) {
  std::vector<std::string> names(files.size());
  for (std::size_t i = 0; i < files.size(); ++i) names[i] = files[i].string();
  return names;
}
constexpr std::size_t max_settings_bytes = 1 << 20;

/// One damaged entry must not cost the others.
template <class T>
void read_entry(const Json& json, const std::string& pointer, T& value) {
  try {
    value = json.at(Json::json_pointer(pointer)).get<T>();
  } catch (const Json::exception&) {
  }
}

template <class T>
void read_within(const Json& json, const std::string& pointer, T& value, double min, double max) {
  double number = value;
  read_entry(json, pointer, number);
  if (number >= min && number <= max) value = static_cast<T>(number);
}

Json json_of(const Settings& settings) {
  Json json{{"version", 1},
            {"keys", settings.keymap.changes},
            {"window",
             {{"width", settings.window.width},
              {"height", settings.window.height},
              {"maximized", settings.maximized},
              {"scale", settings.ui_scale}}},
            {"panels",
             {{"width", settings.panel_width},
              {"console_height", settings.console_height},
              {"outliner_height", settings.outliner_height},
              {"timeline_height", settings.timeline_height},
              {"frame_rate", settings.frame_rate},
              {"tab", settings.panel_tab},
              {"closed", settings.closed_sections}}},
            {"dialogs", settings.dialogs},
            {"recent_files", names_of(settings.recent_files)}};
  for (const OptionSwitch& option : option_switches())
    json["options"][option.id] = settings.options.*option.member;
  return json;
}

/// Carries what differs between `before` and `now` into `stored`.
void merge_changes(const Json& before, const Json& now, Json& stored) {
  if (before == now) return;
  if (!before.is_object()) {
    stored = now;
    return;
  }
  for (const auto& entry : before.items()) {
    if (!now.contains(entry.key())) stored.erase(entry.key());
  }
  for (const auto& entry : now.items())
    merge_changes(before.value(entry.key(), Json()), entry.value(), stored[entry.key()]);
}

}  // namespace

std::optional<Value> Settings::dialog_value(const std::string& name,
                                            const Parameter& parameter) const try {
  const auto kept = dialogs.find(name);
  return kept == dialogs.end() ? std::nullopt : std::optional(parse_value(parameter, kept->second));
} catch (const Error&) {
  return std::nullopt;
}

void Settings::remember_file(const Path& path) {
  std::erase(recent_files, path);
  recent_files.insert(recent_files.begin(), path);
  if (recent_files.size() > max_recent_files) recent_files.resize(max_recent_files);
}

Settings load_settings(const Path& file) {
  Settings settings;
  Json json;
  try {
    json = Json::parse(read_file(file, max_settings_bytes));
  } catch (const std::exception&) {
    return settings;
  }
  for (const OptionSwitch& option : option_switches()) {
    read_entry(json, "/options/" + option.id, settings.options.*option.member);
  }
  read_entry(json, "/keys", settings.keymap.changes);
  read_within(json, "/window/width", settings.window.width, 320, 16384);
  read_within(json, "/window/height", settings.window.height, 240, 16384);
  read_entry(json, "/window/maximized", settings.maximized);
  read_within(json, "/window/scale", settings.ui_scale, min_ui_scale, max_ui_scale);
  read_within(json, "/panels/width", settings.panel_width, 100, 2000);
  read_within(json, "/panels/console_height", settings.console_height, 50, 2000);
  read_within(json, "/panels/outliner_height", settings.outliner_height, 50, 2000);
  read_within(json, "/panels/timeline_height", settings.timeline_height, 50, 2000);
  read_within(json, "/panels/frame_rate", settings.frame_rate, 1, max_frame_rate);
  read_entry(json, "/panels/tab", settings.panel_tab);
  read_entry(json, "/panels/closed", settings.closed_sections);
  read_entry(json, "/dialogs", settings.dialogs);
  std::vector<std::string> recent;
  read_entry(json, "/recent_files", recent);
  recent.resize(std::min(recent.size(), max_recent_files));
  settings.recent_files.assign(recent.begin(), recent.end());
  return settings;
}

void save_settings(const Settings& before, const Settings& now, const Path& file) {
  Json json = json_of(load_settings(file));
  merge_changes(json_of(before), json_of(now), json);
  std::filesystem::create_directories(file.parent_path());
  write_file(file, json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

}  // namespace ved
