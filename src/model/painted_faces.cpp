#include "ved/model/painted_faces.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "ved/base/sorted_unique.hpp"
#include "ved/geometry/predicates.hpp"

namespace ved {

PieceSides::PieceSides(const Mesh& mesh, std::span<const PolygonId> pieces) {
  std::vector<RimSide> sides;
  for (const PolygonId id : pieces) {
    const Outline outline(mesh, id);
    for (std::size_t i = 0; i < outline.size(); ++i)
      sides.push_back({outline.corners[i], outline.corners[outline.next(i)], id});
  }
  const auto key = [&](const RimSide& side) {
    return std::pair(Edge::between(side.from, side.to).key(), mesh.styles[side.piece].paint_tag);
  };
  std::ranges::stable_sort(sides, {}, key);
  for (auto side = sides.begin(); side != sides.end(); ++side) {
    const auto next = side + 1;
    if (next != sides.end() && key(*next) == key(*side) && next->from == side->to &&
        mesh.styles[side->piece].paint_tag != unpainted) {
      seams.push_back({Edge::between(side->from, side->to), side->piece, next->piece});
      ++side;
    } else {
      rim.push_back(*side);
    }
  }
}

std::vector<DotId> paint_dots(const Mesh& mesh, const PieceSides& sides) {
  std::vector<RimSide> leaving = sides.rim;
  const auto start = [&](const RimSide& side) {
    return std::pair(side.from.value, mesh.styles[side.piece].paint_tag);
  };
  std::ranges::sort(leaving, {}, start);
  std::vector<DotId> corners;
  std::vector<DotId> all;
  for (const RimSide& side : sides.rim) {
    const std::pair end(side.to.value, mesh.styles[side.piece].paint_tag);
    const auto onward = std::ranges::lower_bound(leaving, end, {}, start);
    const bool goes_straight =
        std::ranges::upper_bound(leaving, end, {}, start) - onward == 1 &&
        is_straight(mesh.dots[side.from], mesh.dots[side.to], mesh.dots[onward->to]);
    (goes_straight ? all : corners).push_back(side.to);
  }
  for (const PaintSeam& seam : sides.seams) all.insert(all.end(), {seam.edge.a, seam.edge.b});
  std::vector<DotId> dots;
  std::ranges::set_difference(sorted_unique(std::move(all)), sorted_unique(std::move(corners)),
                              std::back_inserter(dots));
  return dots;
}

}  // namespace ved
