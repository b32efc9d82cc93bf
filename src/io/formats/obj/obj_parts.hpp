#pragma once

#include <map>

#include "io/reading/imported_mesh.hpp"
#include "io/reading/object_split.hpp"

namespace ved::io {

/// Turns an OBJ file's `o` and `g` lines into objects. Some programs write each object as a group,
/// and others use groups for regions of one surface. So groups count only in a file without `o`,
/// and only if they share no dots.
class ObjParts {
 public:
  explicit ObjParts(const std::string& file_name)
      : objects_{{file_name}, {{}}}, groups_(objects_) {}

  /// `mesh` is what has been read so far.
  void start_object(std::string_view name, const ImportedMesh& mesh);
  void start_group(std::string_view name, const ImportedMesh& mesh);

  PolygonSources add_to(Loaded& loaded, const Mesh& mesh) const;

 private:
  ObjectMarks objects_;
  ObjectMarks groups_;
  std::map<std::string, std::size_t, std::less<>> group_numbers_;
};

}  // namespace ved::io
