#include "target/film/film_stream.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <utility>

namespace ved {
namespace {

constexpr int start_x_shift = 7, most_start_rows = 127, only_rows = 510, end_of_strokes = 511;
constexpr int longest_step = 256;

using FilmStroke = std::vector<FilmEdge>;

/// Level edges cross no row, and those on the left border have no pixel to the left of them.
std::vector<FilmStroke> strokes_of(const FilmEdges& edges) {
  std::vector<FilmStroke> strokes;
  std::multimap<FilmPoint, std::size_t> open_ends;
  for (FilmEdge edge : edges) {
    if (edge.from.y == edge.to.y || (edge.from.x == 0 && edge.to.x == 0)) continue;
    std::size_t number = strokes.size();
    if (const auto open = open_ends.lower_bound(edge.from);
        open != open_ends.end() && open->first == edge.from) {
      number = open->second;
      open_ends.erase(open);
    } else {
      strokes.emplace_back();
    }
    while (edge.to.y - edge.from.y > longest_step) {
      const int across = (edge.to.x - edge.from.x) * longest_step / (edge.to.y - edge.from.y);
      const FilmPoint middle{edge.from.y + longest_step, edge.from.x + across};
      strokes[number].push_back({std::exchange(edge.from, middle), middle, edge.change});
    }
    strokes[number].push_back(edge);
    open_ends.emplace(edge.to, number);
  }
  return strokes;
}

void add_step(PackedFrame& frame, const FilmEdge& edge, bool is_last) {
  const int across = edge.to.x - edge.from.x, down = edge.to.y - edge.from.y;
  const int last = is_last ? 0x8000 : 0;
  if (down < 32 && across >= -32 && across < 32 && edge.change < 16) {
    frame.words.push_back(last | down << 10 | (across + 32) << 4 | edge.change);
  } else {
    frame.words.push_back(last | (across + 512));
    frame.words.push_back((down - 1) << 8 | edge.change);
  }
  const std::size_t planes = std::popcount(static_cast<unsigned>(edge.change));
  frame.edges += 1;
  frame.crossings += down;
  frame.lines += planes;
  frame.line_pixels += planes * std::max(std::abs(across), down);
}

}  // namespace

PackedFrame packed_frame(const FilmEdges& edges, int top) {
  Bounds box;
  for (const FilmEdge& edge : edges) {
    for (const FilmPoint& end : {edge.from, edge.to}) box.add(Vec3(end.x, end.y + top, 0));
  }
  if (box.empty()) box.add(Vec3(0));
  PackedFrame frame;
  for (const double side : {box.min.x, box.min.y, box.max.x, box.max.y})
    frame.words.push_back(static_cast<std::uint16_t>(side));
  frame.box_words = static_cast<std::size_t>((box.size().x / 16 + 1) * box.size().y);

  std::vector<std::size_t> across_rows(largest_film.height);
  int row = -top;
  for (const FilmStroke& stroke : strokes_of(edges)) {
    const FilmPoint start = stroke[0].from;
    for (; start.y - row > most_start_rows; row += most_start_rows)
      frame.words.push_back(only_rows << start_x_shift | most_start_rows);
    frame.words.push_back(start.x << start_x_shift | (start.y - std::exchange(row, start.y)));
    for (const FilmEdge& edge : stroke) add_step(frame, edge, &edge == &stroke.back());
    for (int y = start.y; y < stroke.back().to.y; ++y) ++across_rows[y];
  }
  frame.words.push_back(end_of_strokes << start_x_shift);
  frame.most_strokes = std::ranges::max(across_rows);
  return frame;
}

void count_borders(const FilmEdges& edges, ColorBorders& borders) {
  std::map<int, std::vector<std::pair<double, int>>> rows;
  for (const auto& [from, to, change] : edges) {
    for (int y = from.y; y < to.y; ++y)
      rows[y].emplace_back(from.x + (to.x - from.x) * (y + 0.5 - from.y) / (to.y - from.y), change);
  }
  for (auto& [y, crossings] : rows) {
    std::ranges::sort(crossings);
    std::size_t color = 0;
    for (const auto& [x, change] : crossings) {
      const std::size_t before = std::exchange(color, color ^ change);
      if (std::max(before, color) < borders.size()) borders[before][color] += 1;
    }
  }
}

std::vector<int> numbers_for_few_lines(const ColorBorders& borders) {
  std::vector<int> numbers(borders.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  const auto lines = [&] {
    double sum = 0;
    for (std::size_t a = 0; a < numbers.size(); ++a) {
      for (std::size_t b = 0; b < numbers.size(); ++b)
        sum += borders[a][b] * std::popcount(static_cast<unsigned>(numbers[a] ^ numbers[b]));
    }
    return sum;
  };
  for (double least = lines(), before = least + 1; least < before;) {
    before = least;
    for (std::size_t a = 1; a < numbers.size(); ++a) {
      for (std::size_t b = a + 1; b < numbers.size(); ++b) {
        std::swap(numbers[a], numbers[b]);
        if (const double tried = lines(); tried < least) {
          least = tried;
        } else {
          std::swap(numbers[a], numbers[b]);
        }
      }
    }
  }
  return numbers;
}

}  // namespace ved
