#pragma once

#include "io/streams/output.hpp"

// OBJ files whose colors are on their vertices or in an atlas, for converters that want one
// surface.

namespace ved::io {

/// Ends the first line of such a file.
inline constexpr std::string_view vertex_colors_mark = ", with vertex colors";

/// With a normal for each face.
void write_obj_with_one_material(const Scene& scene, Output& out);

/// A vertex has one color, so a dot is written once for each color around it. This undoes that.
void join_color_copies(Mesh& mesh);

}  // namespace ved::io
