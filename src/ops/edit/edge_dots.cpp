#include "ops/edit/edge_dots.hpp"

#include <algorithm>

namespace ved::ops {

void EdgeDots::add(EdgeId edge, DotId dot) {
  if (runs_[edge].count++ == 0) runs_[edge].first = dots_.size();
  dots_.push_back(dot);
}

std::span<const DotId> EdgeDots::on(EdgeId edge) const {
  if (!edge.valid()) return {};
  return std::span(dots_).subspan(runs_[edge].first, runs_[edge].count);
}

void EdgeDots::append_side(Dots& dots, std::size_t corner) const {
  dots.push_back(mesh_.corners[corner]);
  const EdgeId edge = table_.after_corner(corner);
  const auto added = on(edge);
  if (added.empty()) return;
  if (table_[edge].a == mesh_.corners[corner]) {
    dots.insert(dots.end(), added.begin(), added.end());
  } else {
    dots.insert(dots.end(), added.rbegin(), added.rend());
  }
}

Dots EdgeDots::side(std::size_t corner) const {
  Dots dots;
  append_side(dots, corner);
  return dots;
}

bool EdgeDots::touches(PolygonId id) const {
  for (std::size_t corner = mesh_.starts[id]; corner < mesh_.starts[id + 1]; ++corner) {
    if (!on(table_.after_corner(corner)).empty()) return true;
  }
  return false;
}

Dots EdgeDots::outline(PolygonId id) const {
  Dots dots;
  dots.reserve(2 * mesh_.polygon(id).size());
  for (std::size_t corner = mesh_.starts[id]; corner < mesh_.starts[id + 1]; ++corner)
    append_side(dots, corner);
  return dots;
}

Polygons EdgeDots::put_whole(Rewrite& rewrite, PolygonId id) const {
  if (!touches(id)) return {id};
  const Dots dots = outline(id);
  if (mesh_.is_face(id)) return {rewrite.put(id, dots)};
  // A line's outline goes there and back.
  Polygons lines;
  for (std::size_t i = 0; i < dots.size() / 2; ++i)
    lines.push_back(rewrite.put(id, std::span(dots).subspan(i, 2)));
  return lines;
}

std::vector<Dots> split_by_chords(const Dots& outline, std::vector<Chord> chords) {
  for (auto& [from, to] : chords) {
    if (from > to) std::swap(from, to);
  }
  // Inner chords first: each cuts off the corners since its start that are still left.
  std::sort(chords.begin(), chords.end(), [](const Chord& a, const Chord& b) {
    return a.second != b.second ? a.second < b.second : a.first > b.first;
  });
  std::vector<Dots> pieces;
  std::vector<std::size_t> left;
  const auto add_piece = [&](auto first) {
    Dots& piece = pieces.emplace_back();
    for (; first != left.end(); ++first) piece.push_back(outline[*first]);
  };
  auto chord = chords.begin();
  for (std::size_t place = 0; place < outline.size(); ++place) {
    left.push_back(place);
    for (; chord != chords.end() && chord->second == place; ++chord) {
      const auto start = std::lower_bound(left.begin(), left.end(), chord->first);
      const bool is_last_side = chord->first == 0 && place + 1 == outline.size();
      if (*start != chord->first || left.end() - start < 3 || is_last_side) continue;
      add_piece(start);
      left.erase(start + 1, left.end() - 1);
    }
  }
  add_piece(left.begin());
  return pieces;
}

}  // namespace ved::ops
