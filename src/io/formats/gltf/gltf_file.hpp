#pragma once

#include <map>

#include "io/codecs.hpp"
#include "io/formats/gltf/json_value.hpp"

namespace ved::io {

/// The JSON of a .gltf or .glb file, and the bytes that it refers to, which are read when needed.
class GltfFile {
 public:
  /// Refuses a file that requires an extension that we do not know.
  explicit GltfFile(const Source& source);

  const JsonValue& json() const { return json_; }
  const std::vector<Path>& files_read() const { return files_read_; }
  bool is_from_ved() const { return json()["asset"]["generator"].text("") == "ved"; }
  bool uses_extension(std::string_view name) const;

  /// The item of a top-level array that `index` names.
  JsonValue entry(std::string_view array, const JsonValue& index) const {
    return json_[array].item(index.count());
  }

  /// The contents of the buffer view that `index` names, unpacked.
  std::string_view view(const JsonValue& index);

 private:
  std::string_view stored_bytes(const JsonValue& view);
  std::string_view buffer(const JsonValue& index);

  const Source& source_;
  JsonValue json_;
  std::string_view binary_chunk_;
  std::map<std::size_t, std::string> buffers_;
  std::map<std::size_t, std::string> unpacked_views_;
  std::vector<Path> files_read_;
};

/// Nothing unless it is a "data:" URI.
std::optional<std::string> bytes_in_uri(std::string_view uri);

}  // namespace ved::io
