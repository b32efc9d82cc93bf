#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "io/formats/obj/mtl.hpp"
#include "io/streams/encoding.hpp"
#include "ved/base/text.hpp"

// The names in an OBJ file being written, and the files that they may already stand for.

namespace ved::io {

inline std::string obj_name(std::string_view name) {
  std::string line(trim(on_one_line(name)));
  if (line.ends_with('\\')) line.back() = '_';  // It would swallow the next line.
  return line.empty() ? "object" : line;
}

inline std::string library_stem(const Path& obj) {
  constexpr std::size_t max_length = 200;
  std::string stem = on_one_line(trim(obj.stem().string()).substr(0, max_length));
  std::replace_if(
      stem.begin(), stem.end(), [](char letter) { return letter == '#' || letter == '\\'; }, '_');
  return stem;
}

/// Empty if there is no such file. Nothing if it cannot be read.
inline std::optional<std::string> side_file_at(const Path& path) {
  std::error_code error;
  try {
    return std::filesystem::exists(path, error) ? read_file(path, max_mtl_file_bytes) : "";
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace ved::io
