#include "ops/shapes/relief/compositing.hpp"

#include <algorithm>
#include <map>

#include "ved/geometry/box_tree.hpp"
#include "ved/geometry/color_space.hpp"

// Each place belongs to the lowest coat that shows there. That coat's share is then cut up by the
// translucent coats above it, one after another, and each piece takes their blend. As in browsers,
// colors blend in sRGB, by Porter and Duff's "over".

namespace ved::ops::flat {
namespace {

/// Finds the coats whose boxes touch an area's.
class CoatFinder {
 public:
  explicit CoatFinder(const Coats& coats) : tree_(boxes_of(coats)) {}

  /// In their order.
  std::vector<std::size_t> near(const Area& area, Clipping& clipping) const {
    std::vector<std::size_t> found;
    tree_.near(area_bounds(area), [&](std::size_t i) { found.push_back(i); });
    clipping.spend(4 * found.size());
    std::ranges::sort(found);
    return found;
  }

 private:
  static std::vector<Bounds> boxes_of(const Coats& coats) {
    std::vector<Bounds> boxes;
    for (const Coat& coat : coats) {
      Bounds& box = boxes.emplace_back(area_bounds(coat.area));
      // Empty ones stand aside, each in a place of its own.
      if (box.empty()) box.add(Vec3(0, 0, boxes.size()));
    }
    return boxes;
  }

  BoxTree tree_;
};

Coat blend_of(const Coat& over, const Coat& under, Area area) {
  const double through = under.opacity * (1 - over.opacity);
  const double opacity = under.opacity == 1 ? 1 : over.opacity + through;
  const Vec3 sum = to_channels(over.color) * over.opacity + to_channels(under.color) * through;
  return {std::move(area), to_rgb(sum / opacity), opacity};
}

void lay_over(Coats& pieces, const Coat& over, Clipping& clipping) {
  const Bounds box = area_bounds(over.area);
  for (std::size_t i = 0, count = pieces.size(); i < count; ++i) {
    for (const ClipperLib::Path& path : pieces[i].area) clipping.spend(path.size());
    if (!overlap(box, area_bounds(pieces[i].area))) continue;
    Area shared = clipping.intersection(pieces[i].area, over.area);
    if (shared.empty()) continue;
    pieces[i].area = clipping.difference(pieces[i].area, over.area);
    pieces.push_back(blend_of(over, pieces[i], std::move(shared)));
  }
  std::erase_if(pieces, [](const Coat& piece) { return piece.area.empty(); });
}

/// In the order in which each first comes.
Coats alike_united(const Coats& coats, Clipping& clipping) {
  std::map<std::pair<std::uint32_t, double>, std::size_t> places;
  Coats united;
  for (const auto& [area, color, opacity] : coats) {
    const auto [place, is_new] = places.try_emplace({color.hex(), opacity}, united.size());
    if (is_new) united.push_back({{}, color, opacity});
    add_outlines(united[place->second].area, area);
  }
  for (Coat& coat : united) coat.area = clipping.united(coat.area);
  return united;
}

/// By the weights of CSS Masking. Whole numbers make that of white exactly 1.
double luminance_of(Rgb color) { return (2125 * color.r + 7154 * color.g + 721 * color.b) / 255e4; }

}  // namespace

Coats composited(const Coats& coats, Clipping& clipping) {
  const CoatFinder finder(coats);
  Coats shown;
  for (std::size_t i = 0; i < coats.size(); ++i) {
    const Coat& coat = coats[i];
    Area taken;
    std::vector<std::size_t> glazes;
    for (const std::size_t other : finder.near(coat.area, clipping)) {
      if (other > i && coats[other].opacity < 1) {
        glazes.push_back(other);
      } else if (other > i) {
        // It need not give way to its own color, with which it will be united.
        if (coats[other].color != coat.color || coat.opacity < 1 || !glazes.empty())
          add_outlines(taken, coats[other].area);
      } else if (other < i && coat.opacity < 1) {
        add_outlines(taken, coats[other].area);
      }
    }
    Coats pieces{{clipping.difference(coat.area, taken), coat.color, coat.opacity}};
    for (const std::size_t glaze : glazes) lay_over(pieces, coats[glaze], clipping);
    std::ranges::move(pieces, std::back_inserter(shown));
  }
  return alike_united(shown, clipping);
}

Coats masked(const Coats& coats, const Coats& mask, Mask::Kind kind, Clipping& clipping) {
  const CoatFinder finder(mask);
  Coats shown;
  for (const auto& [area, color, opacity] : coats) {
    for (const std::size_t i : finder.near(area, clipping)) {
      const double share =
          mask[i].opacity * (kind == Mask::Kind::alpha ? 1 : luminance_of(mask[i].color));
      if (share > 0)
        shown.push_back({clipping.intersection(area, mask[i].area), color, opacity * share});
    }
  }
  return shown;
}

Coats on_white_paper(Coats coats, Clipping& clipping) {
  // Icons often have a backdrop of 1% that is only there to be clicked on.
  constexpr double least_opacity = 0.02;
  std::erase_if(coats, [](const Coat& coat) { return coat.opacity < least_opacity; });
  if (std::ranges::all_of(coats, [](const Coat& coat) { return coat.opacity == 1; })) return coats;
  const Coat paper{.color = Rgb::from_hex(0xffffff)};
  for (Coat& coat : coats) coat = blend_of(coat, paper, coat.area);
  return alike_united(coats, clipping);
}

}  // namespace ved::ops::flat
