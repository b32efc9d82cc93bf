#include "ops/tidy/decimate/collapser.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <functional>
#include <random>

// Edge collapse by quadric error, in passes instead of from a heap. A pass prices every edge, and
// takes the cheapest ones that share no vertex. Folding a triangle over or pinching the surface is
// dear, but never forbidden, so that any budget can be met.

namespace ved::ops {
namespace {

/// Below this many triangles, each collapse shows, and passes take small steps.
constexpr std::size_t few_triangles = 30'000;

/// The edges at a hub wait until its rim has fewer, as pricing them takes quadratic time.
constexpr std::size_t hub_triangles = 128;

/// Beside all the other planes that hold a vertex.
constexpr double volume_weight = 2;

/// The fewer are left, the nearer a pass comes to taking just the cheapest one.
std::size_t edges_to_try(std::size_t edges, std::size_t triangles) {
  return triangles < few_triangles ? std::min(edges / 16, edges * edges / 100'000) : edges / 3;
}

bool has_corner(const DotTriple& triangle, DotId vertex) {
  return triangle[0] == vertex || triangle[1] == vertex || triangle[2] == vertex;
}

}  // namespace

Collapser::Collapser(Surface& surface, Salience salience, std::size_t budget, Progress* progress)
    : surface_(surface),
      salience_(std::move(salience)),
      progress_(progress),
      budget_(budget),
      gone_(surface.triangles.size()) {
  for (const TriangleId id : surface.alive) price_ += surface.price(id);
  first_price_ = price_;
  for (const Detail& detail : salience_.details) {
    any_detail_is_least_ = any_detail_is_least_ || detail.triangles <= detail.fewest;
    any_area_counts_ = any_area_counts_ || detail.area_weight != 0;
  }
}

bool Collapser::reduce_to(std::size_t goal) {
  while (price_ > goal) {
    const std::size_t before = surface_.alive.size();
    if (stage_ == Stage::quick && before < few_triangles) stage_ = Stage::careful;
    const std::size_t removed = run_pass(goal);
    if (stage_ == Stage::quick) {
      if (price_ > goal && removed < before / 50) stage_ = Stage::careful;
    } else if (removed == 0) {
      if (stage_ == Stage::last_resort) break;
      stage_ = Stage::last_resort;
    }
    if (2 * surface_.alive.size() < surface_.triangles.size()) compact();
  }
  compact();
  return price_ <= goal;
}

/// So that a pass costs what is left, and not what there was.
void Collapser::compact() {
  if (surface_.alive.size() == surface_.triangles.size()) return;
  const Surface::Survivors survivors = surface_.compact();
  keep_only(salience_.quadrics, survivors.vertices);
  if (surface_.has_shapes()) keep_only(salience_.motions, survivors.vertices);
  keep_only(salience_.details_of, survivors.triangles);
  gone_.assign(survivors.triangles.size(), 0);
}

void Collapser::list_edges() {
  edges_.clear();
  edges_.reserve(surface_.alive.size() * 3 / 2);
  Dots met_from(surface_.positions.size());
  for (const DotId a : watched(IdRange<DotId>(met_from.size()), progress_)) {
    for (const TriangleId id : around_[a]) {
      for (const DotId b : surface_.triangles[id]) {
        if (b > a && std::exchange(met_from[b], a) != a) edges_.push_back({a, b});
      }
    }
  }
}

/// Returns how many triangles went.
std::size_t Collapser::run_pass(std::size_t goal) {
  around_ = surface_.triangles_by_vertex();
  list_edges();
  touched_.assign(surface_.positions.size(), 0);
  stage_ == Stage::quick ? run_quick_pass(goal) : run_careful_pass(goal);
  return std::erase_if(surface_.alive, [&](TriangleId id) { return gone_[id]; });
}

/// A sample tells what the cheapest edges cost. They then go in the order of their numbers, in
/// which they are near each other in memory, and most have lost an end before they need a price.
void Collapser::run_quick_pass(std::size_t goal) {
  constexpr std::size_t sample_size = 16'384;
  std::vector<double> costs(sample_size);
  std::minstd_rand random;
  for (double& cost : costs) cost = rough_cost(edges_[random() % edges_.size()]);
  const std::size_t share = std::min(edges_to_try(edges_.size(), surface_.alive.size()),
                                     std::max(price_ - goal, edges_.size() / 32));
  const auto last = costs.begin() + share * sample_size / edges_.size();
  std::nth_element(costs.begin(), last, costs.end());
  const double dearest = *last;

  for (const Edge edge : watched(edges_, progress_)) {
    if (price_ <= goal) break;
    if (!touched_[edge.a] && !touched_[edge.b] && rough_cost(edge) <= dearest)
      try_collapse(edge, dearest);
  }
}

void Collapser::run_careful_pass(std::size_t goal) {
  std::vector<std::pair<double, EdgeId>> order(edges_.size());
  using Run = tbb::blocked_range<std::size_t>;
  tbb::parallel_for(Run(0, edges_.size()), [&](const Run& run) {
    Dots scratch;
    for (std::size_t i = run.begin(); i < run.end(); ++i) {
      stop_if_canceled(progress_);
      order[i] = {planned(edges_[i], scratch).cost, EdgeId(i)};
    }
  });
  std::erase_if(order, [](const auto& entry) { return !std::isfinite(entry.first); });
  if (order.empty()) return;

  const std::size_t share = edges_to_try(order.size(), surface_.alive.size());
  const auto last = order.begin() + std::min(share, price_ - goal);
  std::nth_element(order.begin(), last, order.end());
  std::sort(order.begin(), last, checking(std::less(), progress_));
  for (auto entry = order.begin(); entry <= last && price_ > goal; ++entry) {
    const Edge edge = edges_[entry->second];
    if (!touched_[edge.a] && !touched_[edge.b]) try_collapse(edge, last->first);
  }
}

void Collapser::try_collapse(Edge edge, double dearest) {
  report(progress_, std::min(1.0, 1.0 * (first_price_ - price_) /
                                      (first_price_ - std::min(budget_, first_price_ - 1))));
  const Collapse collapse = planned(edge, scratch_);
  if (collapse.cost > dearest) return;
  carry_out(collapse);
  touched_[edge.a] = touched_[edge.b] = 1;
}

/// Of the best place for the joined vertex, whatever that does to the triangles around it.
double Collapser::rough_cost(Edge edge) const {
  return placed(edge, joined_quadric(edge), {}, false).cost;
}

Quadric Collapser::joined_quadric(Edge edge) const {
  Quadric both = Quadric(salience_.quadrics[edge.a]) += salience_.quadrics[edge.b];
  if (surface_.has_shapes()) both += motion_quadric(edge);
  return both;
}

Quadric Collapser::motion_quadric(Edge edge) const {
  return (MotionQuadric(salience_.motions[edge.a]) += salience_.motions[edge.b]).by_place();
}

/// Draws the joined vertex to the plane in which it leaves the volume as it is (after Lindstrom and
/// Turk). Without that, whatever is round or thin shrinks.
Quadric Collapser::volume_quadric(Edge edge, double weight) const {
  const Vec3& a = surface_.positions[edge.a];
  Vec3 facing(0);
  double total = 0;
  double swept = 0;
  for (const DotId end : {edge.a, edge.b}) {
    for (const TriangleId id : around_[end]) {
      if (gone_[id] || (end == edge.b && has_corner(surface_.triangles[id], edge.a))) continue;
      const Vec3 area = surface_.area_vector(id);
      facing += area;
      total += glm::length(area);
      swept += glm::dot(area, surface_.positions[end] - a);
    }
  }
  const double squared = glm::dot(facing, facing);
  if (squared <= 1e-12 * total * total) return {};
  return {{a - salience_.origin + facing * (swept / squared), unit_or_zero(facing)},
          weight * squared / (total * total)};
}

/// The best place for the joined vertex. An old dot wins unless it is clearly worse, so that boxy
/// shapes stay square.
Collapser::Collapse Collapser::placed(Edge edge, const Quadric& both, std::array<bool, 2> pinned,
                                      bool on_an_end) const {
  const Vec3& origin = salience_.origin;
  const Vec3& a = surface_.positions[edge.a];
  const Vec3& b = surface_.positions[edge.b];

  const std::optional<Mirror>& mirror = surface_.mirror_at(edge.a);
  const bool on_seam = mirror && (mirror->holds(a) || mirror->holds(b));
  // Where the shape does not care, short edges go first.
  const double slight = 1e-7 * both.weight() * glm::dot(a - b, a - b);
  Collapse best;
  const auto offer = [&](DotId gone, DotId kept, const Vec3& position, double handicap) {
    if (on_seam && !mirror->holds(position)) return;
    const double cost = both.error_at(position - origin) + handicap;
    if (cost < best.cost) best = {gone, kept, position, cost};
  };
  if (!pinned[1]) offer(edge.b, edge.a, a, slight);
  if (!pinned[0]) offer(edge.a, edge.b, b, slight);
  if (pinned[0] || pinned[1] || on_an_end) return best;
  Vec3 position = both.best_near((a + b) / 2.0 - origin) + origin;
  if (on_seam || (mirror && mirror->separates(a, position)))
    position[index_of(mirror->axis)] = mirror->at;
  offer(edge.b, edge.a, position, 2 * slight + both.error_at(position - origin) / 2);
  return best;
}

bool Collapser::is_pinned(DotId vertex) const {
  if (surface_.vertices[vertex].fixed) return true;
  if (stage_ == Stage::last_resort || !any_detail_is_least_) return false;
  for (const TriangleId id : around_[vertex]) {
    for (const DetailId number : salience_.details_of[id]) {
      if (!gone_[id] && number.valid() &&
          salience_.details[number].triangles <= salience_.details[number].fewest)
        return true;
    }
  }
  return false;
}

Collapser::Collapse Collapser::planned(Edge edge, Dots& scratch) const {
  if (stage_ != Stage::last_resort &&
      std::max(around_[edge.a].size(), around_[edge.b].size()) > hub_triangles) {
    return {};
  }
  const std::array pinned{is_pinned(edge.a), is_pinned(edge.b)};
  Quadric both = joined_quadric(edge);
  if (stage_ != Stage::quick) both += volume_quadric(edge, volume_weight * both.weight());
  Collapse best = placed(edge, both, pinned, false);
  if (!best.kept.valid()) return best;
  // Where poses matter more than the rest shape, an old dot is best, as it keeps its poses exactly.
  if (const Vec3 place = best.position - salience_.origin;
      surface_.has_shapes() && motion_quadric(edge).error_at(place) > 0.9 * both.error_at(place))
    best = placed(edge, both, pinned, true);
  const Vec3 along = surface_.positions[edge.a] - surface_.positions[edge.b];
  const double whole_move = glm::dot(along, along) * std::min(salience_.quadrics[edge.a].weight(),
                                                              salience_.quadrics[edge.b].weight());
  if (folds_over(best)) {
    best.cost = 8 * best.cost + whole_move / 8;
    const Collapse other = placed(edge, both, pinned, true);
    if (other.cost < best.cost && !folds_over(other)) best = other;
  }
  for (const auto& [number, change] : area_changes(best)) {
    const Detail& patch = salience_.details[number];
    const double off = patch.area - patch.true_area;
    const double tolerated = std::max(std::abs(off), patch.true_area / 4);
    best.cost += patch.area_weight * std::max(0.0, std::abs(off + change) - tolerated);
  }
  if (changes_topology(edge, scratch)) best.cost = 2 * best.cost + whole_move / 32;
  return best;
}

bool Collapser::folds_over(const Collapse& collapse) const {
  constexpr double least_cosine = 0.1;
  for (const DotId end : {collapse.gone, collapse.kept}) {
    const DotId other_end = end == collapse.gone ? collapse.kept : collapse.gone;
    for (const TriangleId id : around_[end]) {
      const DotTriple& triangle = surface_.triangles[id];
      if (gone_[id] || has_corner(triangle, other_end)) continue;
      const int corner = triangle[0] == end ? 0 : triangle[1] == end ? 1 : 2;
      const Vec3& next = surface_.positions[triangle[(corner + 1) % 3]];
      const Vec3 base = surface_.positions[triangle[(corner + 2) % 3]] - next;
      const Vec3 before = glm::cross(base, surface_.positions[end] - next);
      const Vec3 after = glm::cross(base, collapse.position - next);
      const double was = glm::dot(before, before);
      const double least = least_cosine * std::sqrt(was * glm::dot(after, after));
      if (glm::dot(before, after) < least + 1e-6 * was) return true;
    }
  }
  return false;
}

/// The link condition: the ends may share no neighbor but those across the edge's own triangles.
bool Collapser::changes_topology(Edge edge, Dots& neighbors) const {
  std::size_t own = 0;
  std::size_t shared = 0;
  std::array<std::size_t, 2> counts{};
  // Around an inner vertex each neighbor comes twice, so that these cancel out.
  std::array<std::uint64_t, 2> rims{};

  neighbors.clear();
  for (const int end : {0, 1}) {
    const DotId vertex = end == 0 ? edge.a : edge.b;
    for (const TriangleId id : around_[vertex]) {
      if (gone_[id]) continue;
      ++counts[end];
      if (end == 0 && has_corner(surface_.triangles[id], edge.b)) ++own;
      for (const DotId other : surface_.triangles[id]) {
        if (other == vertex) continue;
        rims[end] ^= other + std::uint64_t{1};
        if (end == 0) {
          neighbors.push_back(other);
        } else if (std::erase(neighbors, other) > 0) {
          ++shared;
        }
      }
    }
  }
  const bool joins_rims = own > 1 && rims[0] != 0 && rims[1] != 0;
  const bool ends_a_piece = std::max(counts[0], counts[1]) <= (own == 1 ? 1 : 3);
  return shared > own || joins_rims || ends_a_piece;
}

/// For each small patch of color that a collapse touches.
std::map<DetailId, double> Collapser::area_changes(const Collapse& collapse) const {
  std::map<DetailId, double> changes;
  if (!any_area_counts_) return changes;
  for (const DotId end : {collapse.gone, collapse.kept}) {
    for (const TriangleId id : around_[end]) {
      const DetailId patch = salience_.details_of[id][1];
      if (gone_[id] || !patch.valid() || salience_.details[patch].area_weight == 0) continue;
      const auto [a, b, c] = surface_.triangles[id];
      if (end == collapse.kept && has_corner({a, b, c}, collapse.gone)) continue;
      const auto after = [&](DotId vertex) {
        return vertex == collapse.gone || vertex == collapse.kept ? collapse.position
                                                                  : surface_.positions[vertex];
      };
      changes[patch] += glm::length(glm::cross(after(b) - after(a), after(c) - after(a))) / 2 -
                        glm::length(surface_.area_vector(id));
    }
  }
  return changes;
}

void Collapser::carry_out(const Collapse& collapse) {
  const auto [gone, kept, position, cost] = collapse;
  for (const auto& [patch, change] : area_changes(collapse))
    salience_.details[patch].area += change;
  for (const TriangleId id : around_[gone]) {
    DotTriple& triangle = surface_.triangles[id];
    if (gone_[id]) continue;
    if (!has_corner(triangle, kept)) {
      std::replace(triangle.begin(), triangle.end(), gone, kept);
      continue;
    }
    gone_[id] = 1;
    price_ -= surface_.price(id);
    for (const DetailId number : salience_.details_of[id]) {
      if (!number.valid()) continue;
      Detail& detail = salience_.details[number];
      if (--detail.triangles <= detail.fewest) any_detail_is_least_ = true;
    }
  }
  surface_.merge(gone, kept);
  surface_.vertices[kept].moved |= surface_.positions[kept] != position;
  surface_.positions[kept] = position;
  salience_.quadrics[kept] += salience_.quadrics[gone];
  if (surface_.has_shapes()) salience_.motions[kept] += salience_.motions[gone];
}

}  // namespace ved::ops
