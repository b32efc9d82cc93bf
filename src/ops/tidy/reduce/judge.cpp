#include "ops/tidy/reduce/judge.hpp"

#include <map>

namespace ved::ops::reduction {

void Judge::Pixel::insert(Fragment fragment) {
  for (Fragment& other : fragments) {
    if (fragment.nearness > other.nearness) std::swap(fragment, other);
  }
}

template <class Visit>
void Judge::scan(const Facet& facet, std::span<const Vec3> points, Scratch& scratch,
                 const Visit& visit) const {
  if (!facet.alive()) return;
  scratch.projector.project(
      shape_, facet, points, views_,
      [&](std::size_t view, std::size_t, const Projection& polygon, const Look& look) {
        scratch.scanner.scan(polygon, views_[view],
                             [&, first = first_pixels_[view]](std::uint32_t pixel, float nearness) {
                               visit(first + pixel, nearness, look);
                             });
      });
}

Judge::Judge(const Polyhedron& shape, const Tints& tints, const std::vector<Picture>& wanted,
             const Progress* progress)
    : shape_(shape), tints_(tints), pixels_of_(shape.facets.size()) {
  std::size_t count = 0;
  for (const Picture& picture : wanted) count += picture.pixels.size();
  pixels_.reserve(count);
  for (const Picture& picture : wanted) {
    views_.push_back(picture.view);
    first_pixels_.push_back(pixels_.size());
    for (const Look& look : picture.pixels) pixels_.push_back({look});
  }
  pixel_area_ = 1 / (views_[0].scale * views_[0].scale * static_cast<double>(views_.size()));

  Scratch scratch;
  std::vector<Vec3> points;
  for (const FacetId id : watched(shape.living(), progress)) {
    shape.points_of(shape.facets[id], points);
    scan(shape.facets[id], points, scratch,
         [&](std::uint32_t pixel, float nearness, const Look& look) {
           pixels_[pixel].insert({nearness, id, look});
           pixels_of_[id].push_back(pixel);
         });
  }
  for (Pixel& pixel : pixels_) {
    pixel.error = tints.error(pixel.fragments[0].look, pixel.wanted);
    covered_ += static_cast<std::size_t>(pixel.wanted.covered());
  }
}

double Judge::cost_of(const Change& change, Scratch& scratch) const {
  std::vector<std::uint32_t>& slots = scratch.slots;
  std::vector<Scratch::Trial>& trials = scratch.trials;
  slots.resize(pixels_.size());
  scratch.replaced.resize(shape_.facets.size());
  trials.clear();
  for (const auto& [id, facet, points] : change.entries) {
    scratch.replaced[id] = 1;
    scan(facet, points, scratch, [&](std::uint32_t pixel, float nearness, const Look& look) {
      if (slots[pixel] == 0) {
        trials.push_back({pixel, nearness, look});
        slots[pixel] = trials.size();
      } else if (Scratch::Trial& trial = trials[slots[pixel] - 1]; nearness > trial.nearness) {
        trial = {pixel, nearness, look};
      }
    });
  }
  for (const Change::Entry& entry : change.entries) {
    for (const std::uint32_t pixel : pixels_of_[entry.id]) {
      if (slots[pixel] != 0) continue;
      trials.push_back({pixel});
      slots[pixel] = trials.size();
    }
  }

  double sum = 0;
  for (const Scratch::Trial& trial : trials) {
    slots[trial.pixel] = 0;
    const Pixel& pixel = pixels_[trial.pixel];
    const Look* shown = &trial.look;
    for (const Fragment& fragment : pixel.fragments) {
      if (fragment.nearness <= trial.nearness) break;
      if (scratch.replaced[fragment.facet] != 0) continue;
      shown = &fragment.look;
      break;
    }
    sum += tints_.error(*shown, pixel.wanted) - pixel.error;
  }
  for (const Change::Entry& entry : change.entries) scratch.replaced[entry.id] = 0;
  return sum * pixel_area_;
}

void Judge::follow(const Change& change, Scratch& scratch) {
  const auto refresh = [&](Pixel& pixel) {
    pixel.error = tints_.error(pixel.fragments[0].look, pixel.wanted);
  };
  for (const Change::Entry& entry : change.entries) {
    for (const std::uint32_t number : std::exchange(pixels_of_[entry.id], {})) {
      auto& fragments = pixels_[number].fragments;
      const auto gone = std::ranges::remove(fragments, entry.id, &Fragment::facet);
      std::ranges::fill(gone, Fragment());
      refresh(pixels_[number]);
    }
  }
  for (const Change::Entry& entry : change.entries) {
    scan(entry.facet, entry.points, scratch,
         [&](std::uint32_t pixel, float nearness, const Look& look) {
           pixels_[pixel].insert({nearness, entry.id, look});
           pixels_of_[entry.id].push_back(pixel);
           refresh(pixels_[pixel]);
         });
  }
}

double Judge::share_of(const Change& change) const {
  double shown = 0;
  for (const Change::Entry& entry : change.entries) {
    for (const std::uint32_t pixel : pixels_of_[entry.id])
      shown += pixels_[pixel].fragments[0].facet == entry.id ? 1 : 0;
  }
  return shown / static_cast<double>(std::max<std::size_t>(covered_, 1));
}

std::uint16_t Judge::best_color(FacetId id) const {
  // Fewer pixels than this may be chance.
  constexpr double least_evidence = 12 * Look::unit_weight;
  std::map<std::uint16_t, double> weights;
  double total = 0;
  for (const std::uint32_t number : pixels_of_[id]) {
    const Pixel& pixel = pixels_[number];
    if (pixel.fragments[0].facet != id || !pixel.wanted.covered()) continue;
    weights[pixel.wanted.color] += pixel.wanted.weight;
    total += pixel.wanted.weight;
  }
  std::uint16_t best = shape_.facets[id].colors[0];
  if (total < least_evidence) return best;
  const std::span<const Vec3> colors = tints_.colors();
  Vec3 mean(0);
  for (const auto& [color, weight] : weights) mean += colors[color] * (weight / total);
  // A rare color may be nearer to the mean, but would look out of place.
  constexpr double least_share = 0.1;
  for (const auto& [color, weight] : weights) {
    if (weight >= least_share * total &&
        glm::distance(colors[color], mean) < glm::distance(colors[best], mean))
      best = color;
  }
  return best;
}

}  // namespace ved::ops::reduction
