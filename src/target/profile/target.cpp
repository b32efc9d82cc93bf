#include "ved/target/target.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "target/profile/assets.hpp"
#include "target/profile/setting_text.hpp"
#include "ved/platform/system.hpp"

namespace ved {
namespace {

constexpr std::size_t max_target_bytes = 64 * 1024;

std::optional<Target> built_in_target(std::string_view name) {
  for (const Asset& asset : target_assets()) {
    if (asset.stem() == lower_case(name)) return parse_target(asset.bytes, asset.name);
  }
  return std::nullopt;
}

/// By their names in lower case.
std::map<std::string, Path> own_targets() {
  std::map<std::string, Path> files;
  std::error_code no_folder;
  for (const auto& entry :
       std::filesystem::directory_iterator(config_folder() / "targets", no_folder)) {
    if (extension_of(entry.path()) != ".target") continue;
    files[lower_case(entry.path().stem().string())] = entry.path();
  }
  return files;
}

Size read_screen_size(std::string_view text) {
  const std::string lower = lower_case(text);
  const auto sides = split(lower, 'x');
  if (sides.size() != 2) refuse_setting("size", "WIDTHxHEIGHT", text);
  return {whole_setting("the width", sides[0], 1, 4096),
          whole_setting("the height", sides[1], 1, 4096)};
}

std::vector<Rgb> read_fixed_colors(std::string_view text) {
  std::vector<Rgb> colors;
  if (lower_case(text) == "none") return colors;
  for (const std::string_view item : list_items(text)) {
    const auto color = parse_rgb(item);
    if (!color) refuse_setting("a palette color", "RRGGBB", item);
    colors.push_back(*color);
  }
  if (colors.size() < 2 || colors.size() > 256) refuse_setting("palette", "2 to 256 colors", text);
  return colors;
}

std::optional<std::size_t> read_budget(std::string_view key, std::string_view text) {
  if (lower_case(text) == "none") return std::nullopt;
  return whole_setting(key, text, 1, std::numeric_limits<int>::max());
}

void set_target_key(Target& target, const std::string& key, std::string_view text) {
  ScreenColors& screen = target.settings.screen;
  std::map<std::string_view, std::function<void()>> keys{
      {"label", [&] { target.label = text; }},
      {"size", [&] { target.size = read_screen_size(text); }},
      {"colors", [&] { screen.count = whole_setting(key, text, 2, 256); }},
      {"channel-bits", [&] { screen.channel_bits = whole_setting(key, text, 1, 8); }},
      {"palette", [&] { screen.fixed = read_fixed_colors(text); }},
      {"dither", [&] { screen.dither = yes_or_no_setting(key, text); }},
      {"convex", [&] { target.convex = yes_or_no_setting(key, text); }},
      {"max-dots", [&] { target.budgets.dots = read_budget(key, text); }},
      {"max-polygons", [&] { target.budgets.polygons = read_budget(key, text); }},
      {"max-corners", [&] { target.budgets.corners = read_budget(key, text); }},
      {"max-bytes", [&] { target.budgets.bytes = read_budget(key, text); }},
      {"max-coordinate", [&] { target.budgets.coordinate = read_budget(key, text); }},
      {"max-tokens", [&] { target.budgets.tokens = read_budget(key, text); }},
      {"max-characters", [&] { target.budgets.characters = read_budget(key, text); }},
  };
  for (const ExportSetting& setting : export_setting_table()) {
    keys[setting.name] = [&] { setting.set(target.settings, text); };
  }
  if (const auto found = keys.find(key); found != keys.end()) return found->second();
  std::vector<std::string_view> names{"base"};
  for (const auto& [name, action] : keys) names.push_back(name);
  fail("unknown key '{}'; the keys are {}", key.substr(0, 80), list_of(names, "and"));
}

/// A comment starts with a word that starts with `#`, but so may a color in a palette.
std::string_view without_comment(std::string_view line) {
  const bool has_colors = lower_case(trim(line)).starts_with("palette");
  for (std::size_t at = line.find('#'); at != std::string_view::npos; at = line.find('#', at + 1)) {
    const bool starts_word = at == 0 || line[at - 1] == ' ' || line[at - 1] == '\t';
    const bool is_quoted = std::count(line.begin(), line.begin() + at, '"') % 2 == 1;
    if (starts_word && !is_quoted && (!has_colors || !parse_rgb(line.substr(at, 7))))
      return line.substr(0, at);
  }
  return line;
}

void read_target_line(std::string_view line, Target& target, std::set<std::string>& seen) {
  const std::size_t equals = line.find('=');
  if (equals == std::string_view::npos) fail("expected KEY = VALUE, not '{}'", line.substr(0, 80));
  std::string key = lower_case(trim(line.substr(0, equals)));
  std::replace(key.begin(), key.end(), '_', '-');
  std::string_view value = trim(line.substr(equals + 1));
  if (value.size() >= 2 && value.front() == '"' && value.back() == '"') {
    value = value.substr(1, value.size() - 2);
  }
  if (!seen.insert(key).second) fail("{} is set twice", key);
  if (key != "base") return set_target_key(target, key, value);
  if (seen.size() > 1) fail("base must come before the other keys");
  const auto base = built_in_target(value);
  if (!base) refuse_setting(key, "the name of a built-in target", value);
  target = *base;
}

}  // namespace

Target parse_target(std::string_view bytes, const Path& file) {
  if (bytes.find('\0') != std::string_view::npos) fail("{}: not UTF-8 text", file.string());
  Target target;
  std::set<std::string> seen;
  const auto lines =
      split(without_byte_order_mark(bytes), bytes.find('\n') == bytes.npos ? '\r' : '\n');
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = trim(without_comment(lines[i]));
    try {
      if (!line.empty()) read_target_line(line, target, seen);
    } catch (const Error& error) {
      fail("{}: line {}: {}", file.string(), i + 1, error.what());
    }
  }
  if (seen.empty()) fail("{}: the target sets nothing", file.string());
  target.name = file.stem().string();
  if (!seen.contains("label")) target.label = target.name;
  ExportSettings& settings = target.settings;
  settings.budgets = target.budgets;
  if (seen.contains("convex") && !seen.contains("polygons") &&
      settings.shapes != Shapes::triangles) {
    settings.shapes = target.convex ? Shapes::convex : Shapes::any;
  }
  if (Path(settings.template_name).has_extension()) {
    settings.template_name =
        (file.parent_path() / path_named_in_a_file(settings.template_name)).string();
  }
  return target;
}

std::vector<std::string> target_names() {
  std::vector<std::string> names;
  for (const Asset& asset : target_assets()) names.emplace_back(asset.stem());
  for (const auto& [name, file] : own_targets()) {
    if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
  }
  return names;
}

Target load_target(std::string_view name) {
  const auto load = [](const Path& file, std::string_view known_as) {
    Target target = parse_target(read_file(file, max_target_bytes), file);
    target.name = known_as;
    target.file = file;
    return target;
  };
  const auto own = own_targets();
  if (const auto found = own.find(lower_case(name)); found != own.end()) {
    return load(found->second, found->first);
  }
  if (auto target = built_in_target(name)) return *target;
  if (Path(name).has_extension() || Path(name).has_parent_path()) return load(name, name);
  const auto names = target_names();
  fail("unknown target '{}'; use {}, or the path of a .target file", name,
       list_of(std::vector<std::string_view>(names.begin(), names.end())));
}

}  // namespace ved
