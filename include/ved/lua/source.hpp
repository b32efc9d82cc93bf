#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ved/base/parameter.hpp"
#include "ved/platform/files.hpp"

namespace ved::lua {

/// What a script's own tables and strings may take.
inline constexpr std::size_t max_memory_bytes = std::size_t{1} << 30;

/// The text of a script or an exporter.
struct Source {
  std::string name;  ///< What errors call it.
  std::string text;
  Path file;  ///< Empty for a built-in example.

  /// "Torus knot", for torus-knot.lua.
  std::string label() const;

  /// The first paragraph of the comment that it opens with.
  std::string summary() const;

  /// Whether it asks for the tables of an export.
  bool is_exporter() const;
};

inline bool is_lua_file(const Path& file) { return extension_of(file) == ".lua"; }

Source read_source(const Path& file);

/// The scripts and exporters that come with ved.
std::vector<Source> examples();

/// Takes a line that a script prints.
using Printer = std::function<void(std::string_view line)>;

/// A script cannot go on without this file parameter.
class FileNeeded : public Error {
 public:
  FileNeeded(const std::string& message, std::string parameter, bool to_write)
      : Error(message), name(std::move(parameter)), is_output(to_write) {}

  std::string name;
  bool is_output;
};

}  // namespace ved::lua
