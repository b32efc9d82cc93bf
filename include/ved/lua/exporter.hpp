#pragma once

#include "ved/editor/script.hpp"
#include "ved/lua/source.hpp"
#include "ved/target/export.hpp"

namespace ved::lua {

/// A Lua exporter that the user has chosen, with the values given for its parameters.
struct Exporter {
  Source source;
  TypedValues given;
  Printer print;  ///< Without one, what it prints joins the notes.

  /// Runs it as far as its `ved.model`, and applies the settings that it asks for there.
  void apply_own_settings(ExportSettings& settings, Progress* progress = nullptr) const;

  /// As `export_scene`. Errors in the exporter begin with "FILE:LINE: ".
  Exported run(const Scene& scene, const ExportSettings& settings, const Path& file,
               Progress* progress = nullptr) const;
};

}  // namespace ved::lua
