#pragma once

#include <cstdint>

#include "target/film/film_edges.hpp"

namespace ved {

/// The stream's numbers leave no room for more.
inline constexpr Size largest_film{509, 1024};

/// A frame's box and strokes, and what a player has to do for them.
struct PackedFrame {
  std::vector<std::uint16_t> words;
  std::size_t edges = 0;
  std::size_t most_strokes = 0;  ///< Across one row.
  std::size_t crossings = 0;     ///< Of an edge and a row.
  std::size_t lines = 0;         ///< One for each edge in each bit plane that it changes.
  std::size_t line_pixels = 0;
  std::size_t box_words = 0;  ///< Of 16 pixels.
};

/// `top` moves the picture down.
PackedFrame packed_frame(const FilmEdges& edges, int top);

/// For each pair of colors, how many pixels of edge they share.
using ColorBorders = std::vector<std::vector<double>>;
void count_borders(const FilmEdges& edges, ColorBorders& borders);

/// A new number for each color, such that neighbors differ in few bits. 0 keeps its number.
std::vector<int> numbers_for_few_lines(const ColorBorders& borders);

}  // namespace ved
