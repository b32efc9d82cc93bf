#pragma once

#include <assimp/MemoryIOWrapper.h>

#include <assimp/IOSystem.hpp>
#include <map>

#include "io/reading/isolated_read.hpp"
#include "io/reading/side_files.hpp"
#include "ved/base/text.hpp"

namespace ved::io {

/// What Assimp sees of the disk: the model, and the files that it refers to, found by our rules.
/// Assimp's own would miss a file named in another letter case, and wait forever on a pipe.
class AssimpFiles : public Assimp::IOSystem {
 public:
  explicit AssimpFiles(const Source& source) : source_(source) {}

  /// What to ask Assimp for.
  std::string model_name() const { return "model" + extension_of(source_.path); }

  const std::map<Path, std::string>& contents() const { return contents_; }

  bool Exists(const char* name) const override { return name == model_name() || find(name); }
  char getOsSeparator() const override { return '/'; }

  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    if (name == model_name()) return stream_of(source_.bytes);
    const std::optional<Path> path = find(name);
    if (!path) return nullptr;
    if (!contents_.contains(*path)) contents_[*path] = read_file(*path, max_model_file_bytes);
    return stream_of(contents_[*path]);
  }
  void Close(Assimp::IOStream* stream) override { delete stream; }

 private:
  static Assimp::IOStream* stream_of(std::string_view bytes) {
    allow_time_for(bytes.size());
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                      bytes.size());
  }

  std::optional<Path> find(const char* name) const {
    return source_.on_disk ? find_side_file(source_.path, name) : std::nullopt;
  }

  const Source& source_;
  std::map<Path, std::string> contents_;
};

}  // namespace ved::io
