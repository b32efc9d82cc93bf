#include "ops/solid/plane/bridges.hpp"

#include <tuple>

#include "ved/base/sorted_unique.hpp"
#include "ved/model/adjacency.hpp"

// A cut that leaves the outline, passes from hole to hole and comes back adds one polygon, however
// many holes it passes: it is an ear of an ear decomposition. The fewest ears would take a
// Hamiltonian path, so each goes on to the hole with the fewest ways left (Warnsdorff's rule).

namespace ved::ops {
namespace {

class BridgeChooser {
 public:
  BridgeChooser(std::span<const BridgeCandidate> candidates, Marks outlines)
      : attached_(std::move(outlines)),
        taken_(attached_),
        chosen_(candidates.size()),
        steps_(attached_.size(), [&](const auto& put) {
          for (std::size_t i = 0; i < candidates.size(); ++i) {
            const auto& [rings, dots, length] = candidates[i];
            put(rings[0], {i, dots[0], dots[1], rings[1], length});
            put(rings[1], {i, dots[1], dots[0], rings[0], length});
          }
        }) {
    for (const Ring ring : IdRange<Ring>(attached_.size())) {
      std::vector<Ring>& around = neighbors_.emplace_back();
      for (const Step& step : steps_[ring]) around.push_back(step.ring);
      around = sorted_unique(std::move(around));
    }
  }

  Marks run() {
    std::vector<Ring> reached = marked<Ring>(attached_);
    for (std::size_t i = 0; i < reached.size(); ++i) {
      while (const Step* first = onward(reached[i], {})) {
        for (const Step* step : ear_from(*first)) {
          chosen_[step->candidate] = 1;
          if (std::exchange(attached_[step->ring], 1) == 0) reached.push_back(step->ring);
        }
      }
    }
    return chosen_;
  }

 private:
  struct Step {
    std::size_t candidate = 0;
    DotId from;
    DotId to;
    Ring ring;
    double length = 0;
  };

  const Step* onward(Ring ring, DotId entry) const {
    const Step* best = nullptr;
    std::pair<std::size_t, double> least;
    for (const Step& step : steps_[ring]) {
      if (taken_[step.ring] || step.from == entry) continue;
      const std::pair<std::size_t, double> cost{
          std::ranges::count_if(neighbors_[step.ring], [&](Ring next) { return !taken_[next]; }),
          step.length};
      if (best == nullptr || cost < least) std::tie(best, least) = std::pair(&step, cost);
    }
    return best;
  }

  const Step* homeward(const Step& last, DotId start) const {
    const Step* best = nullptr;
    for (const Step& step : steps_[last.ring]) {
      if (!attached_[step.ring] || step.from == last.to || step.to == start) continue;
      if (best == nullptr || step.length < best->length) best = &step;
    }
    return best;
  }

  std::vector<const Step*> ear_from(const Step& first) {
    std::vector<const Step*> ear;
    for (const Step* step = &first; step != nullptr; step = onward(step->ring, step->to)) {
      ear.push_back(step);
      taken_[step->ring] = 1;
    }
    for (; ear.size() > 1 && homeward(*ear.back(), first.from) == nullptr; ear.pop_back())
      taken_[ear.back()->ring] = 0;
    if (const Step* last = homeward(*ear.back(), first.from)) ear.push_back(last);
    return ear;
  }

  Marks attached_;
  Marks taken_;  ///< Attached, or on the ear that is growing.
  Marks chosen_;
  Buckets<Step> steps_;
  std::vector<std::vector<Ring>> neighbors_;
};

}  // namespace

Marks choose_bridges(std::span<const BridgeCandidate> candidates, Marks outlines) {
  return BridgeChooser(candidates, std::move(outlines)).run();
}

}  // namespace ved::ops
