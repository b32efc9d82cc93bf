#pragma once

#include <string_view>

#include "io/streams/output.hpp"
#include "ved/io/formats.hpp"

// Each format's reader and writer. formats.cpp lists them, and puts the file's name in errors.

namespace ved::io {

/// Readers report their progress once in this many elements.
inline constexpr std::size_t report_step = 16'384;

inline constexpr std::uint32_t ved_version = 3;  ///< The newest.

/// The comment by which we know our own files.
inline constexpr std::string_view written_by_ved = "Written by ved";

/// A binary STL of ours says which way is up. Up to version 0.2.0 that was always y.
inline std::string own_stl_title(Up up) {
  return std::string(written_by_ved) + (up == Up::z ? ", z up" : "");
}

struct Source {
  std::string_view bytes;
  Path path;
  bool on_disk = false;  ///< Whether the files that it refers to may be opened.
  Progress* progress = nullptr;
  TextureReading textures = TextureReading::trace;

  bool isolated = false;  ///< Whether this is the process of `read_isolated`.

  /// For a file that does not name its object.
  std::string object_name() const;
};

/// By the reader for its extension.
Loaded read_any(const Source& source);

Loaded read_ved(const Source& source);
Loaded read_v10(const Source& source);
Loaded read_obj(const Source& source);
Loaded read_stl(const Source& source);
Loaded read_ply(const Source& source);
Loaded read_off(const Source& source);
Loaded read_gltf(const Source& source);
Loaded read_fbx(const Source& source);
Loaded read_md2(const Source& source);
Loaded read_vox(const Source& source);
Loaded read_lwo(const Source& source);
Loaded read_with_assimp(const Source& source);

// The counts in a header, from the start of a large file, so that it can be refused unread. They
// throw an Error if the start does not tell.

Counts promised_by_stl(std::string_view start, std::size_t file_size);
Counts promised_by_ply(std::string_view start, std::size_t file_size);
Counts promised_by_off(std::string_view start, std::size_t file_size);

// A writer gets a valid scene, already reduced to what its format holds: see reduction.hpp.

void write_ved(const Scene& scene, Output& out);
void write_v10(const Scene& scene, Output& out);
void write_obj(const Scene& scene, Output& out);
void write_stl(const Scene& scene, Output& out);
void write_ply(const Scene& scene, Output& out);
void write_off(const Scene& scene, Output& out);
void write_glb(const Scene& scene, Output& out);

}  // namespace ved::io
