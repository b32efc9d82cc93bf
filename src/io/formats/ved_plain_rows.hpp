#pragma once

#include <string_view>

#include "ved/model/mesh_builder.hpp"

// Nearly all of a large .ved file is rows just as ved writes them, and these read such rows much
// faster than a JSON parser. Each takes up to `max_rows` sound rows that a comma follows from the
// start of `text`, and returns how many bytes it took. All else, faults too, is left to the parser.

namespace ved::io {

std::size_t read_plain_dots(std::string_view text, std::size_t max_rows, MeshBuilder& mesh);
std::size_t read_plain_polygons(std::string_view text, std::size_t max_rows, MeshBuilder& mesh);

}  // namespace ved::io
