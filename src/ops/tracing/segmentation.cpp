#include "ops/tracing/segmentation.hpp"

#include <cmath>
#include <tuple>

#include "ops/disjoint_sets.hpp"

// Region merging. Cells of nearly one color make the first regions. Neighbors then merge, those
// first that add the least squared error (Ward's rule), until one region is left. A long common
// border makes a merge cheaper, as in Mumford and Shah's model, so fringes and specks go early.
// Undoing the dearest merges gives the patches, whose borders are then tidied by iterated
// conditional modes.

namespace ved::ops::tracing {
namespace {

/// Patches that differ by less would look like noise.
constexpr float least_contrast = 0.035F;

/// A border across which neighboring cells differ by less lies in a gradient. Cutting there makes
/// blotches, so it needs far more contrast.
constexpr float least_step = 0.006F;
constexpr float least_contrast_in_gradient = 0.13F;

/// What a speck of three cells gains at a contrast of 0.1.
constexpr float least_gain = 0.03F;

struct LookSum {
  glm::dvec4 sum{0};
  double count = 0;

  void add(const Look& look) {
    sum += look;
    ++count;
  }
  Look mean() const { return sum / count; }
};

}  // namespace

Segmentation::Segmentation(Image cells, Marks inside)
    : cells_(std::move(cells)),
      inside_(std::move(inside)),
      looks_(inside_.size()),
      regions_(inside_.size()) {
  for (std::size_t i = 0; i < looks_.size(); ++i) {
    if (!inside_[i]) continue;
    const bool repeats = i > 0 && inside_[i - 1] && cells_.pixels[i - 1] == cells_.pixels[i];
    looks_[i] = repeats ? looks_[i - 1] : exact_look_of(cells_.pixels[i]);
  }
  find_first_regions();
  merge_regions();
}

void Segmentation::find_first_regions() {
  const std::size_t width = cells_.size.width;
  std::vector<glm::ivec4> bins(inside_.size());
  DisjointSets<Region> sets(inside_.size());
  for (std::size_t i = 0; i < inside_.size(); ++i) {
    if (!inside_[i]) continue;
    bins[i] = (looks_[i] + 1.0F) / least_contrast;
    if (i % width > 0 && inside_[i - 1] && bins[i - 1] == bins[i])
      sets.join(Region(i - 1), Region(i));
    if (i >= width && inside_[i - width] && bins[i - width] == bins[i])
      sets.join(Region(i - width), Region(i));
  }
  for (const Region i : IdRange<Region>(inside_.size())) {
    if (!inside_[i]) continue;
    const Region root = sets.root(i);
    regions_[i] = root == i ? Region(region_count_++) : regions_[root];
  }
}

void Segmentation::merge_regions() {
  struct Contact {
    std::uint32_t first;
    std::uint32_t second;
    float length = 1;
    float steps = 0;  ///< How much the cells on its banks differ, in all.
    float loss = 0;
  };
  const std::size_t width = cells_.size.width;
  std::vector<LookSum> sums(region_count_);
  std::vector<Contact> contacts;
  for (std::size_t i = 0; i < inside_.size(); ++i) {
    if (!inside_[i]) continue;
    sums[regions_[i]].add(looks_[i]);
    for (const std::size_t other : {i % width > 0 ? i - 1 : i, i >= width ? i - width : i}) {
      if (!inside_[other] || regions_[other] == regions_[i]) continue;
      contacts.push_back(
          {regions_[other], regions_[i], 1, glm::distance(looks_[i], looks_[other])});
    }
  }
  DisjointSets<Region> sets(region_count_);
  std::vector<float> losses(region_count_);
  const auto contrast = [&](std::size_t a, std::size_t b) {
    return squared_distance(sums[a].mean(), sums[b].mean());
  };
  const auto shows = [&](std::size_t a, std::size_t b, const Contact& contact) {
    const float least =
        contact.steps < least_step * contact.length ? least_contrast_in_gradient : least_contrast;
    return contrast(a, b) > least * least;
  };
  const auto loss_of = [&](std::size_t a, std::size_t b, const Contact& contact) {
    const double weight = sums[a].count * sums[b].count / (sums[a].count + sums[b].count);
    return contrast(a, b) * static_cast<float>(weight) / std::sqrt(contact.length);
  };
  const auto by_regions = [](const Contact& one) {
    return std::uint64_t{one.first} << 32 | one.second;
  };
  const auto is_cheaper = [&](const Contact& a, const Contact& b) {
    return a.loss != b.loss ? a.loss < b.loss : by_regions(a) < by_regions(b);
  };
  // Each round takes the cheapest third of the contacts, which is far quicker than a heap.
  while (true) {
    for (Contact& contact : contacts) {
      const Region a = sets.root(Region(contact.first));
      const Region b = sets.root(Region(contact.second));
      contact = {std::min(a, b), std::max(a, b), contact.length, contact.steps};
    }
    std::erase_if(contacts, [](const Contact& one) { return one.first == one.second; });
    if (contacts.empty()) return;
    std::ranges::sort(contacts, {}, by_regions);
    std::size_t kept = 0;
    for (std::size_t i = 1; i < contacts.size(); ++i) {
      if (by_regions(contacts[i]) == by_regions(contacts[kept])) {
        contacts[kept].length += contacts[i].length;
        contacts[kept].steps += contacts[i].steps;
      } else {
        contacts[++kept] = contacts[i];
      }
    }
    contacts.resize(kept + 1);
    for (Contact& one : contacts) one.loss = loss_of(one.first, one.second, one);
    const auto last = contacts.begin() + static_cast<std::ptrdiff_t>(kept / 3);
    std::nth_element(contacts.begin(), last, contacts.end(), is_cheaper);
    std::sort(contacts.begin(), last, is_cheaper);
    for (const Contact& contact : std::span(contacts.begin(), last + 1)) {
      const Region a = sets.root(Region(contact.first));
      const Region b = sets.root(Region(contact.second));
      if (a == b) continue;
      const float loss = loss_of(a, b, contact);
      if (loss > last->loss) continue;
      merges_.push_back({a, b, std::max({shows(a, b, contact) ? loss : 0, losses[a], losses[b]})});
      sets.join(a, b);
      sums[sets.root(a)] = {sums[a].sum + sums[b].sum, sums[a].count + sums[b].count};
      losses[sets.root(a)] = merges_.back().loss;
    }
  }
}

std::vector<float> Segmentation::gains() const {
  std::vector<float> gains;
  for (const Merge& merge : merges_) {
    if (merge.loss > least_gain) gains.push_back(merge.loss);
  }
  return gains;
}

std::optional<Image> Segmentation::patches(float least) const {
  least = std::max(least, least_gain);
  if (std::ranges::none_of(merges_, [&](const Merge& merge) { return merge.loss > least; }))
    return {};
  DisjointSets<Region> sets(region_count_);
  for (const Merge& merge : merges_) {
    if (merge.loss <= least) sets.join(merge.first, merge.second);
  }
  std::vector<Region> regions = regions_;
  for (Region& region : regions) {
    if (region.valid()) region = sets.root(region);
  }
  straighten(regions);
  const std::vector<Pixel> colors = colors_of(regions);
  spread_outward(regions);
  Image image{cells_.size};
  for (const Region region : regions) image.pixels.push_back(colors[region]);
  return image;
}

void Segmentation::straighten(std::vector<Region>& regions) const {
  std::vector<LookSum> sums(region_count_);
  for (std::size_t i = 0; i < regions.size(); ++i) {
    if (inside_[i]) sums[regions[i]].add(looks_[i]);
  }
  std::vector<Look> means(region_count_);
  for (std::size_t i = 0; i < means.size(); ++i)
    means[i] = sums[i].count > 0 ? sums[i].mean() : Look(0);
  const auto error = [&](std::size_t i, Region region) {
    return squared_distance(looks_[i], means[region]);
  };
  LookSum noise;
  for (std::size_t i = 0; i < regions.size(); ++i) {
    if (inside_[i]) noise.add(Look(error(i, regions[i])));
  }
  // The noisier a picture is, the less a single cell has to say.
  const float pull = 0.0003F + noise.mean().x;
  const int width = cells_.size.width;
  const int height = cells_.size.height;
  const auto settle = [&](int x, int y) {
    const std::size_t i = static_cast<std::size_t>(y) * width + x;
    if (!inside_[i]) return;
    std::array<Region, 9> around;
    std::size_t count = 0;
    for (int row = std::max(0, y - 1); row <= std::min(height - 1, y + 1); ++row) {
      for (int column = std::max(0, x - 1); column <= std::min(width - 1, x + 1); ++column) {
        const std::size_t other = static_cast<std::size_t>(row) * width + column;
        if (other != i && inside_[other]) around[count++] = regions[other];
      }
    }
    const auto votes = [&](Region region) {
      return std::count(around.begin(), around.begin() + count, region);
    };
    if (votes(regions[i]) == static_cast<std::ptrdiff_t>(count)) return;
    const auto cost = [&](Region region) {
      // A cell that has lost touch with its region would be a polygon by itself.
      const auto own = static_cast<float>(votes(region));
      return error(i, region) - pull * own + (own < 2 ? 1 : 0);
    };
    float least = cost(regions[i]);
    for (const Region region : std::span(around).first(count)) {
      if (region == regions[i] || cost(region) >= least) continue;
      least = cost(region);
      regions[i] = region;
    }
  };
  constexpr int rounds = 4;
  for (int round = 0; round < rounds; ++round) {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x)
        round % 2 == 0 ? settle(x, y) : settle(width - 1 - x, height - 1 - y);
    }
  }
}

void Segmentation::spread_outward(std::vector<Region>& regions) const {
  const std::size_t width = cells_.size.width;
  std::vector<Region> reached = marked<Region>(inside_);
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const std::size_t i = reached[next];
    for (const std::size_t other :
         {i >= width ? i - width : i, i + width < regions.size() ? i + width : i,
          i % width > 0 ? i - 1 : i, i % width + 1 < width ? i + 1 : i}) {
      if (regions[other].valid()) continue;
      regions[other] = regions[i];
      reached.emplace_back(other);
    }
  }
}

/// A patch of flat color keeps just that color, whatever its blurred rim does to its mean.
std::vector<Pixel> Segmentation::colors_of(std::span<const Region> regions) const {
  struct Tally {
    LookSum looks;
    Pixel leader = clear_pixel;  ///< By Boyer and Moore's majority vote.
    int lead = 0;
  };
  std::vector<Tally> tallies(region_count_);
  for (std::size_t i = 0; i < regions.size(); ++i) {
    if (!inside_[i]) continue;
    Tally& tally = tallies[regions[i]];
    tally.looks.add(looks_[i]);
    if (tally.lead == 0) tally.leader = cells_.pixels[i];
    tally.lead += tally.leader == cells_.pixels[i] ? 1 : -1;
  }
  std::vector<Pixel> colors(region_count_);
  for (std::size_t i = 0; i < colors.size(); ++i) {
    constexpr float near = 0.045F;
    const auto& [looks, leader, lead] = tallies[i];
    if (looks.count == 0) continue;
    const bool is_flat = 4 * lead > looks.count &&
                         squared_distance(looks.mean(), exact_look_of(leader)) < near * near;
    colors[i] = is_flat ? leader : pixel_with_look(looks.mean());
  }
  return colors;
}

}  // namespace ved::ops::tracing
