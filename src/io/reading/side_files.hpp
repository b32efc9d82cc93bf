#pragma once

#include <map>
#include <optional>
#include <string>

#include "io/reading/texturing.hpp"

// The files that a model refers to: material libraries and textures.

namespace ved::io {

/// The regular file that `owner` calls `name`. Names come from other machines, so backslashes,
/// another letter case and a folder that no longer exists are all allowed for.
std::optional<Path> find_side_file(const Path& owner, std::string_view name);

/// Decodes each texture once. One that is missing or damaged is null, and gets a note.
class Textures {
 public:
  Textures(const Source& source, Loaded& loaded) : on_disk_(source.on_disk), loaded_(loaded) {}

  const Image* from_file(const Path& owner, const std::string& name);
  const Image* from_bytes(const std::string& name, std::string_view bytes);

  const Image* decode_once(const std::string& name, const std::function<Image()>& decode);

  /// A material whose emission has a texture too, with both in one image. Without a texture of its
  /// own, its color is the tint's factor. A missing `emission` emits nothing.
  TextureUse with_emission(TextureUse use, const Image* emission);

 private:
  bool on_disk_;
  Loaded& loaded_;
  std::map<std::string, std::optional<Image>> images_;
};

}  // namespace ved::io
