#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ved/engine/export_settings.hpp"
#include "ved/model/progress.hpp"
#include "ved/platform/files.hpp"

namespace ved {

inline constexpr std::size_t max_export_polygons = 1'000'000;

/// A Mustache template from a file called NAME.EXTENSION.mustache.
struct Template {
  std::string name;
  std::string extension;  ///< Of what it writes, with the dot.
  std::string text;

  /// Its output lists numbers, which are then packed into bytes.
  bool is_binary() const { return extension == ".bin"; }
};

std::vector<Template> built_in_templates();

/// By a built-in's name in any letter case, or by path.
Template load_template(std::string_view name);

/// The scene with only the object that the settings name, if they name one. The others are empty.
Scene exported_part(const Scene& scene, const ExportSettings& settings);

struct Exported {
  std::string bytes;
  std::string listing;    ///< For a binary export, its numbers as text to show. Otherwise empty.
  std::string extension;  ///< With the dot.
  Notes notes;
};

/// The scene, hidden parts too, through the settings' template. The document's `file` names the
/// symbols unless the settings do. Throws an Error that names a value that does not fit, or the
/// line of a broken template.
Exported export_scene(const Scene& scene, const ExportSettings& settings, const Path& file,
                      Progress* progress = nullptr);

/// The same with a template at hand.
Exported export_scene(const Scene& scene, const ExportSettings& settings, const Path& file,
                      const Template& layout, Progress* progress = nullptr);

}  // namespace ved
