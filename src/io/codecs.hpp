#pragma once

#include <string_view>

#include "io/output.hpp"
#include "ved/io/formats.hpp"

// Each format's reader and writer. formats.cpp lists them, and puts the file's name in errors.

namespace ved::io {

/// Readers report their progress once in this many elements.
inline constexpr std::size_t report_step = 16'384;

struct Source {
  std::string_view bytes;
  Path path;
  bool on_disk = false;  ///< Whether the files that it refers to may be opened.
  Progress* progress = nullptr;

  /// For a file that does not name its object.
  std::string object_name() const;
};

Loaded read_ved(const Source& source);
Loaded read_v10(const Source& source);

// A writer gets a valid scene, already reduced to what its format holds: see reduction.hpp.

void write_ved(const Scene& scene, Output& out);
void write_v10(const Scene& scene, Output& out);

}  // namespace ved::io
