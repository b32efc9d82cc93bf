#pragma once

#include <gmock/gmock.h>

#include <string>

#include "support/sandbox.hpp"
#include "support/shapes.hpp"
#include "ved/model/measure.hpp"
#include "ved/ops/elements.hpp"

namespace ved::test {

/// The polygons of `manual_cube`.
inline constexpr PolygonId left_face{0};
inline constexpr PolygonId front_face{1};
inline constexpr PolygonId top_face{4};
inline constexpr PolygonId bottom_face{5};
inline constexpr double cube_volume = 64e6;

inline Edge edge(int a, int b) { return Edge::between(DotId(a), DotId(b)); }
ops::Dots dots(std::initializer_list<int> numbers);
ops::Edges all_edges(const Mesh& mesh);

/// A counter-clockwise outline in z = 0, raised to z = `height`. Polygon 0 is the top, 1 the
/// bottom, and the top's dots follow the bottom's.
Mesh prism(const std::vector<Vec2>& outline, double height);

/// 200 by 200 less a quarter, and 100 high. Dots 1 and 7 end its concave edge.
Mesh l_prism();

/// `columns` by `rows` squares of 100 in z = 0, that face +z. Dots and squares go row by row.
Mesh grid(int columns, int rows);

/// The kinds of the check's findings, as "warped open-edge".
std::string findings_of(const Mesh& mesh);

/// Each side is met by exactly one that runs the other way, no dot is loose, and the check finds no
/// error.
testing::AssertionResult is_solid(const Mesh& mesh);
testing::AssertionResult is_solid(const Mesh& mesh, double expected_volume);

/// Dots less edges plus faces: 2 for a ball, and 0 for a ring.
int euler_number(const Mesh& mesh);

}  // namespace ved::test
