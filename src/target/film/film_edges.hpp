#pragma once

#include <compare>
#include <span>
#include <vector>

#include "target/film/screen_faces.hpp"

/// A picture as the edges between its colors. Each edge has the exclusive or of the colors on its
/// two sides. At every point those of all edges cancel, and each step here keeps that true. So
/// however much detail goes, no color can leak along a row.
namespace ved {

struct FilmPoint {
  int y = 0;
  int x = 0;

  auto operator<=>(const FilmPoint&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct FilmEdge {
  FilmPoint from;  ///< The upper end.
  FilmPoint to;
  int change = 0;

  auto operator<=>(const FilmEdge&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// In order, and each at most once.
using FilmEdges = std::vector<FilmEdge>;

/// The outlines of pieces that do not overlap, in fine steps. What is around them has color 0.
FilmEdges fine_edges(std::span<const ScreenFace> pieces);

/// In whole pixels, and without what is smaller than `blur` pixels.
FilmEdges coarse_edges(FilmEdges fine, Size size, double blur);

}  // namespace ved
