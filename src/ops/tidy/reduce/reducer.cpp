#include "ops/tidy/reduce/reducer.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <queue>

#include "ops/tidy/reduce/descent.hpp"
#include "ops/tidy/reduce/judge.hpp"
#include "ops/tidy/reduce/poses.hpp"
#include "ops/tidy/reduce/symmetry.hpp"
#include "ved/base/portable_math.hpp"

// The reduction works on polygons, and is judged by pictures of the original from all sides and in
// several poses. It goes in rounds, each with new views, so that it cannot come to suit just a few:
//
// 1. Every possible move is tried out in the pictures: merging two polygons, collapsing a side,
//    removing a piece and so on. What is hidden costs nothing, and an eye costs much.
// 2. The moves that add least error for each polygon that they save are made.
// 3. Colors are chosen anew, and the vertices move to make up for what was lost.

namespace ved::ops::reduction {
namespace {

/// What an area of `Change::disturbance` and of `Change::strain` cost, beside one of the pictures.
constexpr double disturbance_price = 1e-5;
constexpr double strain_price = 2e-3;

struct Candidate {
  Move move;
  double rate = std::numeric_limits<double>::infinity();  ///< The cost of each polygon saved.
  int age = 0;                                            ///< In rounds, since it was rated.

  auto key() const { return std::tuple(move.a, move.b, move.kind); }
};

/// What the vertices are moved to match. Fewer polygons need fewer pixels.
std::vector<Picture> pictures_to_match(const Original& original, std::size_t polygons,
                                       const Progress* progress) {
  constexpr std::size_t count = 72;
  const double pixels = std::clamp(80.0 * static_cast<double>(polygons), 1500.0, 20000.0);
  return original.pictures(0, count, original.pixel_size_for(pixels), progress);
}

class Reducer {
 public:
  Reducer(Polyhedron& shape, const Original& original, const Tints& tints,
          const PolygonBudget& budget, Progress* progress)
      : shape_(shape),
        original_(original),
        tints_(tints),
        budget_(budget),
        progress_(progress),
        price_(shape.price()),
        first_price_(price_),
        dots_(shape.dot_count()),
        descent_(shape, tints, budget,
                 pictures_to_match(original, std::max(budget.polygons, budget.dots.value_or(0)),
                                   progress)),
        welded_into_(shape.vertices.size()) {}

  void reduce() {
    constexpr double rounds_share = 0.85;
    const int steps = static_cast<int>(std::clamp<std::size_t>(budget_.polygons, 36, 96));
    const double first_load = load();
    while (load() > 1) {
      report(progress_, rounds_share * (1 - portable::log2(load()) / portable::log2(first_load)));
      if (!run_round() && !give_up_squareness()) break;
      if (2 * price_ < first_price_) {
        for (Vertex& vertex : shape_.vertices) vertex.loose = true;
      }
      if (price_ < 4 * budget_.polygons) descent_.run(steps / 6, 0.9, progress_);
    }
    report(progress_, rounds_share);
    descent_.run(steps, 0.9, progress_);
    descent_.settle(progress_);
    recolor(new_judge());
    descent_.run(steps / 2, 0.3, progress_);
    descent_.settle(progress_);
  }

 private:
  struct Worker {
    Planner planner;
    Judge::Scratch scratch;
  };

  /// How many times the shape fills its tighter budget.
  double load() const {
    return std::max(1.0 * price_ / budget_.polygons,
                    budget_.dots ? 1.0 * dots_ / *budget_.dots : 0);
  }

  bool has_too_many_dots() const { return budget_.dots && dots_ > *budget_.dots; }

  /// An estimate: a dot on a seam counts twice, though both halves share it.
  std::size_t dots_saved_by(const Change& change) const {
    return change.saved_dots * shape_.bodies[change.entries[0].facet.body].copies();
  }

  Judge new_judge() {
    constexpr std::size_t views = 20;
    const double pixels =
        std::clamp(4.0 * static_cast<double>(price_) + (has_too_many_dots() ? 20.0 * dots_ : 0),
                   1600.0, 16000.0);
    next_view_ += views;
    return {shape_, tints_,
            original_.pictures(next_view_, views, original_.pixel_size_for(pixels), progress_),
            progress_};
  }

  void recolor(const Judge& judge) {
    for (const FacetId id : shape_.living()) {
      Facet& facet = shape_.facets[id];
      if (facet.reshaped && !facet.two_sided()) facet.colors.fill(judge.best_color(id));
    }
  }

  /// A blocky model stays so for as long as any move is left.
  bool give_up_squareness() {
    bool any = false;
    for (Facet& facet : shape_.facets) any = std::exchange(facet.square, false) || any;
    return any;
  }

  std::vector<Candidate> candidates() const {
    using enum Move::Kind;
    std::vector<Candidate> all;
    for (const FacetId id : shape_.living()) {
      const Facet& facet = shape_.facets[id];
      FacetId previous;
      for (std::size_t i = 0; i < facet.corners.size(); ++i) {
        const VertexId a = facet.corners[i];
        const VertexId b = after(facet.corners, i);
        const FacetId beyond = shape_.facet_along(b, a);
        const auto add = [&](Move::Kind kind) { all.push_back({{kind, a, b}}); };
        add(slide);
        if (facet.square) add(level);
        if (!beyond.valid()) {
          all.push_back({{slide, b, a}});
          if (shape_.vertices[a].on_seam && shape_.vertices[b].on_seam) add(straddle);
        } else if (beyond != previous) {
          add(absorb);
          if (id < beyond) add(merge);
        }
        if (!beyond.valid() || a < b) add(collapse);
        previous = beyond;
      }
    }
    for (const std::vector<FacetId>& piece : shape_.pieces()) {
      const VertexId corner = shape_.facets[piece[0]].corners[0];
      all.push_back({{remove_piece, corner, corner}});
    }
    return all;
  }

  double rate_of(const Change& change, const Judge& judge, Judge::Scratch& scratch) const {
    // No piece that makes up so much of the model's look is removed, whatever that would save.
    constexpr double main_share = 0.3;
    // A model that is only just over its budget does not give up dots for their own sake.
    const double urgency = 1 - static_cast<double>(budget_.polygons) / first_price_;
    const double dot_price = has_too_many_dots() ? 1 : urgency < 0.1 ? 0 : budget_.dot_price;
    const std::size_t excess = price_ - std::min(price_, budget_.polygons);
    const double saved = std::min<double>(change.saved_polygons, excess) +
                         dot_price * static_cast<double>(dots_saved_by(change));
    if (saved <= 0 || (change.is_removal() && judge.share_of(change) > main_share))
      return std::numeric_limits<double>::infinity();
    // A part that is missing is noticed more than its pixels tell.
    const double weight = change.is_removal() ? 3 : 1;
    return (weight * std::max(0.0, judge.cost_of(change, scratch)) +
            disturbance_price * change.disturbance + strain_price * change.strain) /
           saved;
  }

  /// A move that was far too dear keeps its rate for a while, and the longer, the dearer it was.
  bool recall_rate(Candidate& candidate) const {
    constexpr std::array margins{4.0, 12.0, 40.0};
    const auto old = std::ranges::lower_bound(rated_, candidate.key(), {}, &Candidate::key);
    if (old == rated_.end() || old->key() != candidate.key() || old->age >= std::ssize(margins) ||
        old->rate <= margins[old->age] * going_rate_)
      return false;
    candidate = {candidate.move, old->rate, old->age + 1};
    return true;
  }

  std::vector<Candidate> rated_candidates(const Judge& judge) const {
    std::vector<Candidate> all = candidates();
    std::vector<Worker> workers(tbb::this_task_arena::max_concurrency(), {{shape_, budget_}, {}});
    tbb::parallel_for(std::size_t{0}, all.size(), [&](std::size_t i) {
      stop_if_canceled(progress_);
      if (recall_rate(all[i])) return;
      Worker& worker = workers[tbb::this_task_arena::current_thread_index()];
      if (const Change* change = worker.planner.plan(all[i].move))
        all[i].rate = rate_of(*change, judge, worker.scratch);
    });
    std::erase_if(all, [](const Candidate& candidate) { return !std::isfinite(candidate.rate); });
    std::ranges::stable_sort(all, {}, &Candidate::rate);
    return all;
  }

  VertexId survivor_of(VertexId id) const {
    while (welded_into_[id].valid()) id = welded_into_[id];
    return id;
  }

  /// False if no move is left.
  bool run_round() {
    Judge judge = new_judge();
    const std::vector<Candidate> all = rated_candidates(judge);
    if (all.empty()) return false;
    going_rate_ = 0;
    const double goal = std::max(1.0, load() * (load() > 2 ? 0.75 : 0.88));
    // Dearer moves wait for the next round, which may find better ones.
    const double dearest = all[all.size() * 2 / 5].rate;

    using Turn = std::pair<double, std::size_t>;
    std::priority_queue<Turn, std::vector<Turn>, std::greater<>> queue;
    for (std::size_t i = 0; i < all.size(); ++i) queue.emplace(all[i].rate, i);
    Worker worker{{shape_, budget_}, {}};
    bool has_moved = false;
    while (!queue.empty() && queue.top().first <= dearest && load() > goal) {
      stop_if_canceled(progress_);
      const std::size_t number = queue.top().second;
      queue.pop();
      const auto [kind, a, b] = all[number].move;
      const Change* change = worker.planner.plan({kind, survivor_of(a), survivor_of(b)});
      if (change == nullptr) continue;
      const double rate = rate_of(*change, judge, worker.scratch);
      if (!std::isfinite(rate)) continue;
      if (rate > std::min(dearest, queue.empty() ? dearest : 1.1 * queue.top().first)) {
        queue.emplace(rate, number);
        continue;
      }
      judge.follow(*change, worker.scratch);
      apply(*change, shape_);
      for (const auto& [gone, kept] : change->welds) welded_into_[gone] = kept;
      price_ -= change->saved_polygons;
      dots_ -= std::min(dots_, dots_saved_by(*change));
      has_moved = true;
      going_rate_ = std::max(going_rate_, rate);
    }
    dots_ = shape_.dot_count();
    recolor(judge);
    // Only a round in which all moves were rated anew can tell that there are none.
    const bool may_go_on = has_moved || !rated_.empty();
    rated_ = has_moved ? all : std::vector<Candidate>();
    std::ranges::sort(rated_, {}, &Candidate::key);
    return may_go_on;
  }

  Polyhedron& shape_;
  const Original& original_;
  const Tints& tints_;
  PolygonBudget budget_;
  Progress* progress_;
  std::size_t price_;
  std::size_t first_price_;
  std::size_t dots_;
  Descent descent_;
  Ring welded_into_;
  std::vector<Candidate> rated_;  ///< In the last round, sorted by key.
  double going_rate_ = 0;         ///< The highest that was paid in it.
  std::size_t next_view_ = 1000;
};

}  // namespace

void reduce_by_pictures(std::vector<Decimated>& parts, std::span<const Decimated> original,
                        const Scene& scene, const PolygonBudget& budget, Progress* progress) {
  const Tints tints(scene.palette);
  Polyhedron model(original, scene.palette, progress);
  Polyhedron shape(parts, scene.palette, progress);
  if (glm::length(shape.bounds().size()) == 0) return;
  fold(shape, symmetry_of(model, tints.colors(), progress), progress);
  stress_limbs(model, original);
  add_poses(model, original, scene, progress);
  add_poses(shape, parts, scene, progress);
  const Original wanted(std::move(model), tints, progress);
  Reducer(shape, wanted, tints, budget, progress).reduce();
  shape.write_to(parts, scene.palette, Phase(progress));
}

bool restore_symmetry(std::vector<Decimated>& parts, std::span<const Decimated> original,
                      const Palette& palette, Progress* progress) {
  const Symmetry symmetry =
      symmetry_of(Polyhedron(original, palette, progress), Tints(palette).colors(), progress);
  if (std::ranges::none_of(symmetry.twins, &BodyId::valid)) return false;
  Polyhedron shape(parts, palette, progress);
  fold(shape, symmetry, progress);
  shape.write_to(parts, palette, progress);
  return true;
}

}  // namespace ved::ops::reduction
