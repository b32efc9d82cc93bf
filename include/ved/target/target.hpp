#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ved/base/image.hpp"
#include "ved/platform/files.hpp"
#include "ved/target/export_settings.hpp"

namespace ved {

/// A machine that a model is made for. docs/targets.md describes the file.
struct Target {
  std::string name;   ///< What `load_target` takes, and `Scene::target` holds.
  std::string label;  ///< For people.
  Size size{320, 240};
  bool convex = false;  ///< Its engine fills convex polygons only.
  Budgets budgets;
  ExportSettings settings;
  Path file;  ///< That `load_target` read. Empty if it is built in.

  bool operator==(const Target&) const = default;
};

/// The built-in targets, then the user's own from `config_folder()/targets/NAME.target`.
std::vector<std::string> target_names();

/// By name in any letter case, the user's own first, or by the path of a `.target` file.
/// Throws an Error that lists the names, or gives the file, the line and the cause.
Target load_target(std::string_view name);

/// `file` stands in messages, and a template's path is relative to it.
Target parse_target(std::string_view bytes, const Path& file);

}  // namespace ved
