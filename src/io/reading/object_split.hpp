#pragma once

#include <string>
#include <vector>

#include "io/reading/texturing.hpp"
#include "ved/model/scene.hpp"

namespace ved::io {

/// How a file divides its one list of dots and polygons among objects.
struct ObjectMarks {
  /// From here up to the next mark, dots and polygons belong to `names[object]`.
  struct Mark {
    std::size_t object = 0;
    std::size_t first_dot = 0;
    std::size_t first_polygon = 0;
  };

  std::vector<std::string> names;
  std::vector<Mark> marks;  ///< In order. The first is at the start.
};

/// A dot goes to each object that uses it or, if loose, to the one that declared it. Dots and
/// polygons keep their order. Empty objects are left out, unless all are. `sources` is filled in.
std::vector<Object> split_objects(const Mesh& mesh, const ObjectMarks& marks,
                                  PolygonSources& sources);

}  // namespace ved::io
