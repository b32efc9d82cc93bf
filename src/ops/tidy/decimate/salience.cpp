#include "ops/tidy/decimate/salience.hpp"

#include <algorithm>
#include <numbers>

#include "ops/disjoint_sets.hpp"
#include "ved/geometry/color_space.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/posing.hpp"

// Each triangle holds its vertices to its plane, as firmly as it is large and can be seen. That
// alone would let thin legs and plates melt away, as they have little area. So each edge also holds
// its ends: by how sharp it is, which is its chance to lie on the outline, and by how unlike the
// colors on its two sides are.

namespace ved::ops {
namespace {

/// What the inside of a model counts, beside a surface in full view.
constexpr double unseen_weight = 0.002;
constexpr double outline_weight = 0.5;
constexpr double color_weight = 0.5;
constexpr double motion_weight = 0.2;

constexpr double patch_weight = 4;

// Distances in Oklab.
constexpr double faint_contrast = 0.06;
constexpr double full_contrast = 0.3;

/// The shape whose offsets differ most from each other.
Blend widest_shape(const Mesh& mesh) {
  Blend widest;
  double most = 0;
  for (std::uint32_t shape = 0; shape < mesh.shapes().size(); ++shape) {
    const double spread = glm::length(bounds(Mesh{.dots = mesh.shapes()[shape]}).size());
    if (spread <= most) continue;
    most = spread;
    widest = {{shape, 1}};
  }
  return widest;
}

class Weigher {
 public:
  Weigher(const Surface& surface, const Palette& palette, std::size_t budget, Progress* progress)
      : surface_(surface),
        palette_(palette),
        budget_(budget),
        progress_(progress),
        pieces_(surface.positions.size()),
        patches_(surface.triangles.size()),
        contrasts_(surface.triangles.size()),
        result_{.quadrics = std::vector<Quadric>(surface.positions.size())} {
    for (const Ramp& ramp : palette.ramps) looks_.push_back(to_oklab(ramp.color));
    for (const DotTriple& triangle : watched(surface.triangles, progress)) {
      for (const DotId vertex : triangle) pieces_.join(triangle[0], vertex);
    }
    result_.origin = surface.bounds().center();
  }

  Salience weigh() {
    find_visibility();
    weigh_triangles();
    weigh_motion();
    weigh_edges();
    choose_details();
    return std::move(result_);
  }

 private:
  /// A piece or a patch.
  struct Candidate {
    double area = 0;  ///< As far as it is seen.
    double contrast = 0;
    Detail detail;
    DetailId id;
  };

  DotId piece_of(TriangleId id) { return pieces_.root(surface_.triangles[id][0]); }
  Vec3 place(DotId vertex) const { return surface_.positions[vertex] - result_.origin; }

  /// What is covered at rest may come out in a pose.
  void find_visibility() {
    visibility_.assign(surface_.triangles.size(), unseen_weight);
    look_at(surface_.positions, Phase(progress_, 0, 0.3));
    if (surface_.has_shapes()) {
      std::vector<Vec3> posed;
      for (const Decimated& part : surface_.parts())
        std::ranges::copy(shaped_dots(part.mesh, widest_shape(part.mesh)),
                          std::back_inserter(posed));
      look_at(posed, Phase(progress_));
    }
    for (const TriangleId id : surface_.alive) visibility_[id] *= surface_.weight(id);
  }

  /// A triangle that few lines of sight met takes after its piece.
  void look_at(std::span<const Vec3> positions, Progress* progress) {
    const std::vector<Exposure> exposures = exposure_of(positions, surface_.triangles, progress);
    std::vector<Exposure> sums(surface_.positions.size());
    for (const TriangleId id : watched(surface_.alive, progress_))
      sums[piece_of(id)] += exposures[id];
    const auto share = [](const Exposure& seen, double guess) {
      return std::min(1.0, (seen.front + seen.back + guess) / (seen.lines + 1));
    };
    for (const TriangleId id : watched(surface_.alive, progress_)) {
      visibility_[id] =
          std::max<float>(visibility_[id], share(exposures[id], share(sums[piece_of(id)], 0.5)));
    }
  }

  void weigh_triangles() {
    double total = 0;
    for (const TriangleId id : watched(surface_.alive, progress_, 0.3, 0.4)) {
      const DotTriple& triangle = surface_.triangles[id];
      const Vec3 area = surface_.area_vector(id);
      const double seen_area = glm::length(area) * visibility_[id];
      const Quadric quadric({place(triangle[0]), unit_or_zero(area)}, seen_area);
      for (const DotId vertex : triangle) result_.quadrics[vertex] += quadric;
      total += seen_area / surface_.weight(id) * surface_.price(id);
    }
    final_size_ = std::sqrt(total / budget_);
  }

  void weigh_motion() {
    if (!surface_.has_shapes()) return;
    std::vector<MotionQuadric::Offsets> offsets;
    for (const Decimated& part : surface_.parts())
      std::ranges::copy(mixed_offsets(part.mesh, progress_), std::back_inserter(offsets));
    result_.motions.resize(offsets.size());
    for (const TriangleId id : watched(surface_.alive, progress_)) {
      const auto [a, b, c] = surface_.triangles[id];
      const MotionQuadric quadric(
          {place(a), place(b), place(c)}, {offsets[a], offsets[b], offsets[c]},
          motion_weight * glm::length(surface_.area_vector(id)) * visibility_[id]);
      for (const DotId vertex : {a, b, c}) result_.motions[vertex] += quadric;
    }
  }

  void weigh_edges() {
    const Buckets<TriangleId> around = surface_.triangles_by_vertex();
    std::vector<std::pair<DotId, TriangleId>> spokes;
    for (const DotId a : watched(IdRange<DotId>(surface_.positions.size()), progress_, 0.4, 0.9)) {
      spokes.clear();
      for (const TriangleId id : around[a]) {
        for (const DotId b : surface_.triangles[id]) {
          if (b > a) spokes.emplace_back(b, id);
        }
      }
      std::sort(spokes.begin(), spokes.end());
      for (std::size_t first = 0, end = 0; first < spokes.size(); first = end) {
        while (end < spokes.size() && spokes[end].first == spokes[first].first) ++end;
        const Edge edge{a, spokes[first].first};
        if (end - first == 2) {
          weigh_crease(edge, spokes[first].second, spokes[first + 1].second);
          continue;
        }
        for (std::size_t i = first; i < end; ++i) {
          hold(edge, outward(edge, spokes[i].second),
               outline_weight * visibility_[spokes[i].second]);
        }
      }
    }
  }

  /// Across the edge, away from the triangle and in its plane.
  Vec3 outward(Edge edge, TriangleId id) const {
    const auto [a, b, c] = surface_.triangles[id];
    const Vec3 along = place(edge.b) - place(edge.a);
    const Vec3 away = place(edge.a) - place(DotId(a ^ b ^ c ^ edge.a ^ edge.b));
    return unit_or_zero(glm::cross(along, glm::cross(away, along)));
  }

  void hold(Edge edge, const Vec3& normal, double weight) {
    const double length = glm::distance(place(edge.a), place(edge.b));
    const Quadric quadric({place(edge.a), normal}, weight * length * final_size_);
    result_.quadrics[edge.a] += quadric;
    result_.quadrics[edge.b] += quadric;
  }

  void weigh_crease(Edge edge, TriangleId one, TriangleId other) {
    const std::array sides{outward(edge, one), outward(edge, other)};
    const double visibility = std::max(visibility_[one], visibility_[other]);
    const Vec3 ridge = (sides[0] + sides[1]) / 2.0;
    hold(edge, unit_or_zero(ridge), outline_weight * visibility * glm::length(ridge));

    const auto colors = surface_.colors(one);
    const auto other_colors = surface_.colors(other);
    if (colors == other_colors) return patches_.join(one, other);
    const auto distance = [&](int side) {
      return glm::distance(looks_[palette_.wrap(colors[side])],
                           looks_[palette_.wrap(other_colors[side])]);
    };
    const double contrast = std::max(distance(0), distance(1));
    if (contrast < faint_contrast) patches_.join(one, other);

    const double strength = std::clamp(contrast / full_contrast, 0.05, 1.0);
    for (const Vec3& side : sides)
      hold(edge, side, color_weight * visibility * strength * strength);
    if (contrast < faint_contrast) return;
    for (const TriangleId id : {one, other})
      contrasts_[id] = std::max<float>(contrasts_[id], strength);
  }

  /// The most striking ones are kept, for up to half of the budget.
  void choose_details() {
    constexpr std::size_t triangles_of_a_box = 12;
    constexpr std::size_t triangles_of_a_quad = 2;
    constexpr std::size_t triangles_around_a_quad = 8;
    std::vector<Candidate> candidates;
    std::vector<DetailId> of_piece(surface_.positions.size());
    std::vector<DetailId> of_patch(surface_.triangles.size());
    std::vector<std::size_t> prices;
    const auto add = [&](DetailId& number, TriangleId id, double area, double contrast,
                         std::size_t fewest, std::size_t price) {
      if (!number.valid()) {
        number = DetailId(candidates.size());
        candidates.push_back({.detail = {.fewest = fewest}});
        prices.push_back(price * surface_.price(id));
      }
      Candidate& candidate = candidates[number];
      if (visibility_[id] > unseen_weight) candidate.area += area * visibility_[id];
      candidate.contrast = std::max(candidate.contrast, contrast);
      ++candidate.detail.triangles;
      candidate.detail.area += area;
      return number;
    };
    result_.details_of.reserve(surface_.alive.size());
    for (const TriangleId id : watched(surface_.alive, progress_, 0.9, 1)) {
      const double area = glm::length(surface_.area_vector(id));
      result_.details_of.push_back(
          {add(of_piece[piece_of(id)], id, area, 1, triangles_of_a_box, triangles_of_a_box),
           add(of_patch[patches_.root(id)], id, area, contrasts_[id], triangles_of_a_quad,
               triangles_around_a_quad)});
    }
    const auto worth = [&](DetailId id) { return candidates[id].area * candidates[id].contrast; };
    std::vector<DetailId> order =
        ids_where<DetailId>(candidates.size(), [&](DetailId id) { return worth(id) > 0; });
    std::stable_sort(order.begin(), order.end(),
                     [&](DetailId a, DetailId b) { return worth(a) > worth(b); });
    std::size_t spare = budget_ / 2;
    for (const DetailId id : order) {
      // A large one would get its triangles anyway.
      const double earned = candidates[id].area / (final_size_ * final_size_);
      const auto extra = static_cast<std::size_t>(std::max(0.0, prices[id] - earned));
      if (extra > spare) break;
      spare -= extra;
      candidates[id].id = DetailId(result_.details.size());
      Detail& detail = result_.details.emplace_back(candidates[id].detail);
      detail.true_area = detail.area;
      if (detail.fewest == triangles_of_a_quad && extra > 0)
        detail.area_weight = patch_weight * final_size_ * final_size_;
    }
    for (auto& details : result_.details_of) {
      for (DetailId& id : details) id = candidates[id].id;
    }
  }

  const Surface& surface_;
  const Palette& palette_;
  std::size_t budget_;
  Progress* progress_;
  std::vector<Vec3> looks_;  ///< The palette in Oklab.
  DisjointSets<DotId> pieces_;
  DisjointSets<TriangleId> patches_;
  std::vector<float> visibility_;  ///< By triangle: up to 1, times its weight.
  std::vector<float> contrasts_;   ///< By triangle: the strongest along a patch's border, up to 1.
  double final_size_ = 0;          ///< The side of a typical triangle, once the budget is met.
  Salience result_;
};

}  // namespace

Salience salience_of(const Surface& surface, const Palette& palette, std::size_t budget,
                     Progress* progress) {
  return Weigher(surface, palette, budget, progress).weigh();
}

}  // namespace ved::ops
