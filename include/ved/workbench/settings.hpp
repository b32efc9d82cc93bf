#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "ved/base/image.hpp"
#include "ved/base/parameter.hpp"
#include "ved/platform/files.hpp"
#include "ved/workbench/keymap.hpp"

namespace ved {

/// The window's on and off switches.
struct Options {
  bool info_panel = true;
  bool dots = false;
  bool polygon_highlight = false;
  bool dot_numbers = false;
  bool coarse = true;
  bool back_faces = true;
  bool edges = true;
  bool normals = false;
  bool grid = true;
  bool shading = true;
  bool painter = false;
  bool studio = false;
  bool ask_color = true;
  bool select_through = false;
  bool snap_grid = true;
  bool snap_dots = false;
  bool snap_edges = false;
  bool snap_faces = false;
  bool snap_angle = true;
  bool face_axes = false;
  bool soft = false;
  bool onion_skins = false;
  bool lock_x = false;
  bool lock_y = false;
  bool lock_z = false;
  bool four_views = false;
  bool target_preview = false;
  bool console = false;
  bool text_files = false;
  bool triangle_files = false;
  bool skin_files = false;
  bool vertex_color_files = false;
  bool atlas_files = false;
  bool trace_textures = true;
  bool linear_colors = false;
  bool light_theme = false;

  bool operator==(const Options&) const = default;
};

/// One of the Options, as a command and as a stored setting.
struct OptionSwitch {
  bool Options::*member;
  std::string id;
  std::string label;
  std::string help;
  std::string menu;
  std::vector<std::string> keys;
  bool starts_group = false;
  std::string (*obstacle)(const Workspace&) = nullptr;
  bool Options::*rival = nullptr;  ///< One that goes off when this one is switched.
};

std::span<const OptionSwitch> option_switches();

/// What the window remembers between runs.
struct Settings {
  Options options;
  Keymap keymap;
  Size window{1280, 720};
  bool maximized = false;
  double ui_scale = 0;  ///< 0 follows the display.
  double panel_width = 330;
  double console_height = 160;
  double outliner_height = 160;
  double timeline_height = 190;
  int frame_rate = 24;  ///< Of the timeline. Keys themselves are timed in seconds.
  std::string panel_tab;
  std::set<std::string> closed_sections;
  std::vector<Path> recent_files;              ///< Newest first.
  std::map<std::string, std::string> dialogs;  ///< What was chosen in them, as it would be typed.

  /// Nothing if it is not there, or does not suit the parameter.
  std::optional<Value> dialog_value(const std::string& name, const Parameter& parameter) const;

  void remember_file(const Path& path);
  bool operator==(const Settings&) const = default;
};

inline constexpr int max_frame_rate = 240;
inline constexpr double min_ui_scale = 0.75;
inline constexpr double max_ui_scale = 4;

/// Never fails: what is missing, damaged or out of range keeps its default.
Settings load_settings(const Path& file);
/// Stores only what has changed since `before`, so that two editors keep each other's changes.
void save_settings(const Settings& before, const Settings& now, const Path& file);

}  // namespace ved
