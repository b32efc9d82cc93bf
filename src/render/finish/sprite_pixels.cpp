// A sprite's pixel has one color, so it goes to the color that covers most of it. That alone makes
// whatever is smaller than a pixel come and go as it moves. Fonts have the same trouble, and two of
// their remedies serve here:
//
// - Dropout control. Where a thin line crosses a row or a column and has got no pixel, it takes the
//   one that it passes through.
// - Hinting. A small spot, such as an eye, is drawn as a box of whole pixels. The box's size comes
//   from the spot's size alone, and only its place is rounded. A spot that grows or shrinks only a
//   little keeps its box, or one that lies between two sizes would flip between them.

#include "render/finish/sprite_pixels.hpp"

#include <algorithm>
#include <cmath>

#include "ved/geometry/color_space.hpp"
#include "ved/render/pixel_box.hpp"

namespace ved::render {
namespace {

constexpr int no_sprite_color = -1;

/// Samples of one palette entry, or of none, that hang together.
struct ColorRegion {
  int color = no_sprite_color;
  PixelBox box;
  std::uint32_t area = 0;
  glm::dvec2 sum{0};  ///< Of its samples' centers.
  bool is_spot = false;
};

class SpriteSampler {
 public:
  SpriteSampler(const Facets& facets, const FacetMap& map, const Image& samples, int side,
                std::vector<SpotSize>& known)
      : known_(known),
        facets_(facets),
        map_(map),
        samples_(samples),
        side_(side),
        size_{map.size.width / side, map.size.height / side},
        region_of_(map.ids.size(), unvisited),
        chosen_(size_.area()) {}

  std::vector<std::uint32_t> choose() && {
    find_regions();
    for (int y = 0; y < size_.height; ++y) {
      for (int x = 0; x < size_.width; ++x) chosen_at({x, y}) = most_covering({x, y});
    }
    for (const int axis : {0, 1}) {
      for (int line = 0; line < (axis == 0 ? size_.height : size_.width); ++line)
        keep_thin_lines(axis, line);
    }
    std::vector<std::uint32_t> spots;
    for (std::uint32_t region = 0; region < regions_.size(); ++region) {
      if (regions_[region].is_spot) spots.push_back(region);
    }
    // The smaller goes on top, as a pupil does.
    std::ranges::stable_sort(spots, std::greater(), [&](auto spot) { return regions_[spot].area; });
    for (const std::uint32_t spot : spots) draw_spot(spot);
    return std::move(chosen_);
  }

 private:
  static constexpr std::uint32_t unvisited = ~0U;

  bool is_inside(glm::ivec2 sample) const {
    return sample.x >= 0 && sample.y >= 0 && sample.x < map_.size.width &&
           sample.y < map_.size.height;
  }
  std::uint32_t place_of(glm::ivec2 sample) const { return sample.y * map_.size.width + sample.x; }
  std::uint32_t& chosen_at(glm::ivec2 pixel) { return chosen_[pixel.y * size_.width + pixel.x]; }
  PixelBox samples_of(glm::ivec2 pixel) const {
    return {pixel.x * side_, pixel.y * side_, (pixel.x + 1) * side_, (pixel.y + 1) * side_};
  }
  int color_at(std::uint32_t place) const {
    return map_.ids[place] == no_facet ? no_sprite_color : facets_[map_.ids[place]].color;
  }

  template <class Visit>
  void for_places_in(const PixelBox& box, const Visit& visit) const {
    for (int y = box.top; y < box.bottom; ++y) {
      for (int x = box.left; x < box.right; ++x) visit(place_of({x, y}));
    }
  }

  void find_regions() {
    std::vector<glm::ivec2> open;
    for (std::uint32_t seed = 0; seed < region_of_.size(); ++seed) {
      if (region_of_[seed] != unvisited) continue;
      ColorRegion region{color_at(seed)};
      const auto reach = [&](glm::ivec2 at) {
        if (!is_inside(at)) return;
        if (region_of_[place_of(at)] != unvisited || color_at(place_of(at)) != region.color) return;
        region_of_[place_of(at)] = regions_.size();
        open.push_back(at);
      };
      reach(glm::ivec2(seed % map_.size.width, seed / map_.size.width));
      while (!open.empty()) {
        const glm::ivec2 at = open.back();
        open.pop_back();
        ++region.area;
        region.sum += glm::dvec2(at) + 0.5;
        region.box.add({at.x, at.y, at.x + 1, at.y + 1});
        for (const glm::ivec2 step : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) reach(at + step);
      }
      constexpr double widest_spot = 3.25;
      constexpr double thinnest_spot = 0.33;
      region.is_spot = region.color != no_sprite_color &&
                       std::max(region.box.width(), region.box.height()) <= widest_spot * side_ &&
                       std::min(region.box.width(), region.box.height()) >= thinnest_spot * side_ &&
                       region.area >= 0.55 * region.box.size().area();
      regions_.push_back(region);
    }
  }

  /// Of those in the box that `counts` accepts, one that has the commonest key.
  template <class Counts, class Key>
  std::optional<std::uint32_t> commonest(const PixelBox& box, const Counts& counts,
                                         const Key& key) {
    tallies_.clear();
    for_places_in(box, [&](std::uint32_t place) {
      if (!counts(place)) return;
      const auto known = std::ranges::find(tallies_, key(place), &Tally::key);
      ++(known == tallies_.end() ? tallies_.emplace_back(Tally{key(place), place}) : *known).count;
    });
    if (tallies_.empty()) return std::nullopt;
    return std::ranges::max_element(tallies_, {}, &Tally::count)->place;
  }

  /// Of those that `counts` accepts, a sample in the middle of their largest facet.
  template <class Counts>
  std::uint32_t typical(const PixelBox& box, const Counts& counts, std::uint32_t otherwise) {
    const auto facet_at = [&](std::uint32_t place) -> std::int64_t { return map_.ids[place]; };
    const FacetId facet = map_.ids[commonest(box, counts, facet_at).value_or(otherwise)];
    return commonest(
               box, [&](std::uint32_t place) { return map_.ids[place] == facet; },
               [&](std::uint32_t place) -> std::int64_t { return samples_.pixels[place]; })
        .value_or(otherwise);
  }

  std::uint32_t most_covering(glm::ivec2 pixel) {
    const PixelBox box = samples_of(pixel);
    int empty = 0;
    int covered = 0;
    std::uint32_t an_empty_one = 0;
    const auto is_broad = [&](std::uint32_t place) {
      return map_.ids[place] != no_facet && !regions_[region_of_[place]].is_spot;
    };
    for_places_in(box, [&](std::uint32_t place) {
      if (map_.ids[place] == no_facet) an_empty_one = place;
      ++(map_.ids[place] == no_facet ? empty : covered);
    });
    if (empty > covered) return an_empty_one;
    const auto color_of = [&](std::uint32_t place) -> std::int64_t { return color_at(place); };
    const auto is_covered = [&](std::uint32_t place) { return map_.ids[place] != no_facet; };
    std::optional<std::uint32_t> winner = commonest(box, is_broad, color_of);
    if (!winner && empty > 0) return an_empty_one;
    if (!winner) winner = commonest(box, is_covered, color_of);
    const std::uint32_t sample = winner.value_or(an_empty_one);
    return typical(
        box, [&](std::uint32_t place) { return color_at(place) == color_at(sample); }, sample);
  }

  /// Whether a detail is worth a whole pixel, which shows another sample so far.
  bool stands_out(std::uint32_t detail, std::uint32_t other) const {
    constexpr int least_distance = 9 * 24 * 24;
    return map_.ids[other] == no_facet ||
           color_distance(rgb_of(samples_.pixels[detail]), rgb_of(samples_.pixels[other])) >
               least_distance;
  }

  /// Whether a short run along the axis is only the blunt end of something broad.
  bool is_tip(glm::ivec2 middle, int axis) const {
    const auto shows_same = [&](int along, int across) {
      const glm::ivec2 at =
          middle + (axis == 0 ? glm::ivec2(along, across) : glm::ivec2(across, along));
      return is_inside(at) && color_at(place_of(at)) == color_at(place_of(middle));
    };
    const auto is_broad = [&](int across) {
      return shows_same(0, across) && shows_same(-side_, across) && shows_same(side_, across);
    };
    const auto has_ended = [&](int across) {
      return !shows_same(0, across) && !shows_same(-side_ / 2, across) &&
             !shows_same(side_ / 2, across);
    };
    return (is_broad(side_) && has_ended(-side_)) || (is_broad(-side_) && has_ended(side_));
  }

  /// Along the middle of a row of pixels, or for axis 1 of a column.
  void keep_thin_lines(int axis, int line) {
    const int length = axis == 0 ? map_.size.width : map_.size.height;
    const auto turned = [&](int along, int across) {
      return axis == 0 ? glm::ivec2(along, across) : glm::ivec2(across, along);
    };
    const auto place = [&](int along) { return place_of(turned(along, line * side_ + side_ / 2)); };
    for (int first = 0, end = 0; first < length; first = end) {
      const int color = color_at(place(first));
      for (end = first + 1; end < length && color_at(place(end)) == color;) ++end;
      if (color == no_sprite_color || first == 0 || end == length || end - first > side_) continue;
      // With other things on its two sides, it is only a sliver of something that lies behind.
      if (color_at(place(first - 1)) != color_at(place(end))) continue;
      const std::uint32_t middle = place((first + end) / 2);
      const ColorRegion& region = regions_[region_of_[middle]];
      if (region.is_spot || std::max(region.box.width(), region.box.height()) < side_) continue;
      if (is_tip(turned((first + end) / 2, line * side_ + side_ / 2), axis)) continue;
      const auto has_it = [&](int along) {
        return color_at(chosen_at(turned(along / side_, line))) == color;
      };
      if (has_it(first) || has_it(end - 1)) continue;
      const glm::ivec2 pixel = turned((first + end) / 2 / side_, line);
      const std::uint32_t sample = typical(
          samples_of(pixel), [&](std::uint32_t at) { return color_at(at) == color; }, middle);
      if (stands_out(sample, chosen_at(pixel))) chosen_at(pixel) = sample;
    }
  }

  glm::ivec2 size_to_draw(const ColorRegion& spot, const Facet& facet) {
    constexpr double slack = 0.4;
    const glm::dvec2 extent(spot.box.width(), spot.box.height());
    const glm::dvec2 exact = extent * std::sqrt(spot.area / (extent.x * extent.y)) / (1.0 * side_);
    const auto alike = std::ranges::find_if(known_, [&](const SpotSize& known) {
      return known.object == facet.object && known.color == facet.color &&
             glm::all(glm::lessThan(glm::abs(known.exact - exact), Vec2(slack)));
    });
    if (alike != known_.end()) return alike->drawn;
    known_.push_back({facet.object, facet.color, exact, glm::max(glm::round(exact - 0.25), 1.0)});
    return known_.back().drawn;
  }

  void draw_spot(std::uint32_t number) {
    const ColorRegion& spot = regions_[number];
    const std::uint32_t sample = typical(
        spot.box, [&](std::uint32_t place) { return region_of_[place] == number; }, 0);
    const glm::ivec2 pixels = size_to_draw(spot, facets_[map_.ids[sample]]);
    const glm::ivec2 corner(
        glm::round(spot.sum / (1.0 * spot.area * side_) - glm::dvec2(pixels) / 2.0));
    const bool is_tiny = 2 * spot.area < side_ * side_ * 1U;
    const PixelBox box =
        PixelBox{corner.x, corner.y, corner.x + pixels.x, corner.y + pixels.y}.within(
            PixelBox::of(size_));
    for (int y = box.top; y < box.bottom; ++y) {
      for (int x = box.left; x < box.right; ++x) {
        if (!is_tiny || stands_out(sample, chosen_at({x, y}))) chosen_at({x, y}) = sample;
      }
    }
  }

  struct Tally {
    std::int64_t key = 0;
    std::uint32_t place = 0;
    int count = 0;
  };

  std::vector<SpotSize>& known_;
  const Facets& facets_;
  const FacetMap& map_;
  const Image& samples_;
  int side_;
  Size size_;
  std::vector<ColorRegion> regions_;
  std::vector<std::uint32_t> region_of_;
  std::vector<std::uint32_t> chosen_;
  std::vector<Tally> tallies_;
};

}  // namespace

std::vector<std::uint32_t> sprite_samples(const Facets& facets, const FacetMap& map,
                                          const Image& samples, int side,
                                          std::vector<SpotSize>& known) {
  return SpriteSampler(facets, map, samples, side, known).choose();
}

}  // namespace ved::render
