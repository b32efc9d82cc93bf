#include "ops/solid/plane/region.hpp"

#include <unordered_map>
#include <unordered_set>

#include "ops/disjoint_sets.hpp"
#include "ops/solid/plane/bridges.hpp"
#include "ops/solid/plane/triangulation.hpp"
#include "ved/geometry/polygon.hpp"

// The region is triangulated. Some of the new edges are chosen as bridges to its holes, and the
// others are taken out, except where a polygon would then touch itself.

namespace ved::ops {
namespace {

class RegionFiller : Triangulation::Geometry {
  using Vertex = Triangulation::Vertex;
  using HalfEdge = Triangulation::HalfEdge;
  using Label = Triangulation::Label;
  using Cell = Id<struct RegionCellTag>;

 public:
  RegionFiller(std::span<const Vec3> dots, const Vec3& normal, std::span<const Arrow> border)
      : mesh_(*this) {
    std::unordered_map<std::uint32_t, Vertex> vertices;
    Bounds box;
    const auto vertex_of = [&](DotId dot) {
      const auto [known, is_new] = vertices.try_emplace(dot, dots_.size());
      if (is_new) dots_.push_back(dot);
      box.add(dots[dot]);
      return known->second;
    };
    for (const Arrow& arrow : border)
      arrows_.push_back({vertex_of(arrow.from), vertex_of(arrow.to)});

    const int axis = index_of(dominant_axis(normal));
    const int right = (axis + (normal[axis] < 0 ? 2 : 1)) % 3;
    const int up = 3 - axis - right;
    int exponent = 0;
    std::frexp(std::max(box.size()[right], box.size()[up]), &exponent);
    constexpr int bits = 48;
    constexpr double far = std::int64_t{8} << bits;
    places_ = {{-far, -far}, {far, -far}, {0, far}};
    for (const DotId dot : std::span(dots_).subspan(3)) {
      const Vec3 offset = dots[dot] - box.min;
      places_.emplace_back(std::rint(std::ldexp(offset[right], bits - exponent)),
                           std::rint(std::ldexp(offset[up], bits - exponent)));
    }
  }

  std::optional<std::vector<Dots>> run(Filling filling) {
    mesh_.start(places_.size());
    for (auto& [from, to] : arrows_) {
      from = mesh_.stand_in(from);
      to = mesh_.stand_in(to);
      if (!mesh_.constrain(from, to, Label(0))) return {};
    }
    mesh_.relax();
    find_inside();
    return outlines(filling == Filling::triangles ? Marks(3 * inside_.size())
                                                  : merged(inner_edges()));
  }

 private:
  int turn(Vertex a, Vertex b, Vertex c) override {
    __extension__ using Wide = __int128;
    const glm::vec<2, std::int64_t> first(places_[b] - places_[a]);
    const glm::vec<2, std::int64_t> second(places_[c] - places_[a]);
    const Wide area = Wide{first.x} * second.y - Wide{first.y} * second.x;
    return area > 0 ? 1 : area < 0 ? -1 : 0;
  }
  Vec2 place(Vertex vertex) override { return places_[vertex]; }
  Vertex crossing(Label /*first*/, Label /*second*/) override { return {}; }

  static Cell cell_of(HalfEdge half) { return Cell(half / 3); }

  void find_inside() {
    std::vector<int> rise(3 * mesh_.triangle_count());
    for (const auto& [from, to] : arrows_) {
      mesh_.constrain(from, to, Label(0));
      for (const HalfEdge half : mesh_.path()) {
        ++rise[half];
        --rise[mesh_.twin(half)];
      }
    }
    inside_.resize(mesh_.triangle_count());
    Marks seen(inside_.size());
    HalfEdge start(0);
    while (!mesh_.is_beyond(start)) start = HalfEdge(start + 3);
    for (std::vector<std::pair<HalfEdge, int>> waiting{{start, 0}}; !waiting.empty();) {
      auto [half, winding] = waiting.back();
      waiting.pop_back();
      if (std::exchange(seen[cell_of(half)], 1) != 0) continue;
      inside_[cell_of(half)] = static_cast<char>(winding > 0);
      for (int i = 0; i < 3; ++i, half = Triangulation::next(half))
        waiting.emplace_back(mesh_.twin(half), winding - rise[half]);
    }
  }

  /// The edges that may go, with the bridges last.
  std::vector<HalfEdge> inner_edges() {
    DisjointSets<Ring> rings(places_.size());
    for (const HalfEdge half : mesh_.half_edges()) {
      if (mesh_.label(half).valid()) rings.join(Ring(mesh_.from(half)), Ring(mesh_.to(half)));
    }
    std::vector<double> areas(places_.size());
    Marks is_outline(places_.size());
    for (const auto& [from, to] : arrows_) {
      const Ring ring = rings.root(Ring(from));
      const Vec2 a = places_[from] - places_[ring];
      const Vec2 b = places_[to] - places_[ring];
      areas[ring] += a.x * b.y - a.y * b.x;
      is_outline[ring] = static_cast<char>(areas[ring] > 0);
    }
    std::vector<HalfEdge> edges;
    std::vector<HalfEdge> between;
    std::vector<BridgeCandidate> candidates;
    for (const HalfEdge half : mesh_.half_edges()) {
      if (!inside_[cell_of(half)] || mesh_.label(half).valid() || mesh_.twin(half) < half) continue;
      const Vertex from = mesh_.from(half);
      const Vertex to = mesh_.to(half);
      const std::array ends{rings.root(Ring(from)), rings.root(Ring(to))};
      (ends[0] == ends[1] ? edges : between).push_back(half);
      if (ends[0] != ends[1])
        candidates.push_back(
            {ends, {dots_[from], dots_[to]}, glm::distance(place(from), place(to))});
    }
    const Marks bridges = choose_bridges(candidates, std::move(is_outline));
    for (const char is_bridge : {'\0', '\1'}) {
      for (std::size_t i = 0; i < between.size(); ++i) {
        if (bridges[i] == is_bridge) edges.push_back(between[i]);
      }
    }
    return edges;
  }

  /// Marks the half-edges that can be taken out, one after another.
  Marks merged(const std::vector<HalfEdge>& edges) {
    DisjointSets<Cell> cells(inside_.size());
    std::vector<std::unordered_set<std::uint32_t>> corners(inside_.size());
    for (const HalfEdge half : mesh_.half_edges()) {
      if (inside_[cell_of(half)]) corners[cell_of(half)].insert(mesh_.from(half));
    }
    Marks gone(3 * inside_.size());
    for (const HalfEdge half : edges) {
      Cell small = cells.root(cell_of(half));
      Cell large = cells.root(cell_of(mesh_.twin(half)));
      if (corners[small].size() > corners[large].size()) std::swap(small, large);
      const auto is_shared = [&](std::uint32_t vertex) {
        return vertex != mesh_.from(half) && vertex != mesh_.to(half) &&
               corners[large].contains(vertex);
      };
      if (std::ranges::any_of(corners[small], is_shared)) continue;
      corners[large].merge(corners[small]);
      cells.join(small, large);
      std::swap(corners[cells.root(large)], corners[large]);
      gone[half] = gone[mesh_.twin(half)] = 1;
    }
    return gone;
  }

  std::vector<Dots> outlines(const Marks& gone) const {
    std::vector<Dots> polygons;
    Marks done = gone;
    for (const HalfEdge first : mesh_.half_edges()) {
      if (!inside_[cell_of(first)] || done[first]) continue;
      Dots& polygon = polygons.emplace_back();
      HalfEdge half = first;
      do {
        done[half] = 1;
        polygon.push_back(dots_[mesh_.from(half)]);
        for (half = Triangulation::next(half); gone[half];)
          half = Triangulation::next(mesh_.twin(half));
      } while (half != first);
    }
    return polygons;
  }

  Dots dots_ = Dots(3);       ///< By vertex. The first three frame the others.
  std::vector<Vec2> places_;  ///< Whole numbers, so that turns are exact.
  std::vector<std::array<Vertex, 2>> arrows_;
  Triangulation mesh_;
  Marks inside_;
};

}  // namespace

std::optional<std::vector<Dots>> polygons_within(std::span<const Vec3> dots, const Vec3& normal,
                                                 std::span<const Arrow> border, Filling filling) {
  return RegionFiller(dots, normal, border).run(filling);
}

std::optional<std::vector<Dots>> loops_or_polygons_within(std::span<const Vec3> dots,
                                                          const Vec3& normal,
                                                          std::vector<Arrow> border) {
  std::ranges::sort(border, {}, [](const Arrow& arrow) { return std::pair(arrow.from, arrow.to); });
  if (std::ranges::adjacent_find(border, {}, &Arrow::from) != border.end())
    return polygons_within(dots, normal, border);
  std::vector<Dots> loops;
  Marks done(border.size());
  for (std::size_t first = 0; first < border.size(); ++first) {
    if (done[first]) continue;
    Dots& loop = loops.emplace_back();
    for (std::size_t i = first; i < border.size() && std::exchange(done[i], 1) == 0;) {
      loop.push_back(border[i].from);
      i = std::ranges::lower_bound(border, border[i].to, {}, &Arrow::from) - border.begin();
    }
    if (glm::dot(area_vector({dots, loop}), normal) <= 0)
      return polygons_within(dots, normal, border);
  }
  return loops;
}

}  // namespace ved::ops
