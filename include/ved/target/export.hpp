#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ved/base/progress.hpp"
#include "ved/platform/files.hpp"
#include "ved/target/export_settings.hpp"
#include "ved/target/template_fields.hpp"

namespace ved {

inline constexpr std::size_t max_export_polygons = 1'000'000;
inline constexpr std::size_t max_lua_bytes = std::size_t{256} << 20;

/// What a PICO-8 cartridge has before its code.
inline constexpr std::string_view cartridge_heading =
    "pico-8 cartridge // http://www.pico-8.com\nversion 41\n__lua__\n";

/// A Mustache template from a file called NAME.EXTENSION.mustache, or a Lua exporter from
/// NAME.EXTENSION.lua.
struct Template {
  std::string name;
  std::string extension;  ///< Of what it writes, with the dot.
  std::string text;
  bool is_exporter = false;

  /// What runs an exporter. Only `lua::Exporter` sets it, so loading a name never runs Lua.
  std::function<std::string(const TemplateRecord& fields, Progress*)> run;

  /// Its output lists numbers, which are then packed into bytes.
  bool is_binary() const { return extension == ".bin" && !is_exporter; }
  bool is_lua() const { return extension == ".lua" || extension == ".p8"; }
};

Template template_from(const Path& file, std::string text);

std::vector<Template> built_in_templates();

/// The built-in templates that a file of this extension may hold. None if it says nothing.
std::vector<std::string> templates_for_extension(std::string_view extension);

/// By a built-in's name in any letter case, or by path.
Template load_template(std::string_view name);

/// The scene with only the objects that the settings name, if they name any. The others are empty.
Scene exported_part(const Scene& scene, const ExportSettings& settings);

/// The moments of the settings' frames. For a still model it is one, at rest.
std::vector<Moment> exported_moments(const Scene& scene, const ExportSettings& settings);

struct Exported {
  std::string bytes;
  std::string listing;    ///< For a binary export, its numbers as text to show. Otherwise empty.
  std::string extension;  ///< With the dot.
  Notes notes;
  std::vector<Path> files_read;  ///< By an exporter.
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
