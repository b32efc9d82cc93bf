#include "ops/shapes/relief/painting.hpp"

#include "ops/shapes/relief/compositing.hpp"
#include "ops/shapes/relief/stroking.hpp"
#include "ved/base/text.hpp"
#include "ved/geometry/box_tree.hpp"
#include "ved/geometry/predicates.hpp"

namespace ved::ops::flat {
namespace {

Bounds shared_part(const Bounds& box, const Bounds& other) {
  if (!overlap(box, other)) return {};
  return {glm::max(box.min, other.min), glm::min(box.max, other.max)};
}

/// The true tolerance depends on these bounds, so a stroke is measured on a rough outline.
Bounds painted_bounds(const Figure& figure) {
  Bounds box = contour_bounds(figure.contours);
  if (!figure.stroke) return box;
  LineStyle solid = *figure.stroke;
  solid.dashes.clear();
  const double size =
      glm::length(box.size()) + glm::length(solid.matrix * Vec3(solid.width, solid.width, 0));
  for (const Ring& ring : stroke_outlines(figure.contours, solid, size / 100)) {
    for (const Vec2& corner : ring) box.add(Vec3(corner, 0));
  }
  return box;
}

class VisibleBounds {
 public:
  Bounds of(const std::vector<Figure>& figures) {
    Bounds box;
    for (const Figure& figure : figures) box.add(of(figure));
    return box;
  }

  Bounds of(const Figure& figure) {
    Bounds box = painted_bounds(figure);
    for (const Stencil& stencil : figure.stencils) {
      if (!openings_.contains(stencil)) openings_[stencil] = of(*stencil);
      box = shared_part(box, openings_[stencil]);
    }
    box.add(of(figure.parts));
    return figure.mask ? shared_part(box, of(figure.mask->figures)) : box;
  }

 private:
  std::map<Stencil, Bounds> openings_;
};

class Painter {
 public:
  Painter(const std::vector<Figure>& figures, double tolerance, Progress* progress)
      : figures_(figures), tolerance_(tolerance), clipping_(visible_.of(figures), progress) {}

  Painting paint(Palette* palette) {
    for (const Figure& figure : figures_) flatten(figure);
    require_few_crossings();

    Painting painting;
    std::vector<Ramp> ramps;
    for (const Coat& coat : on_white_paper(look_of(figures_), clipping_)) {
      if (coat.area.empty()) continue;
      if (ramps.size() == max_colors) fail("it has more than {}", counted(max_colors, "color"));
      for (const ClipperLib::Path& path : coat.area)
        painting[static_cast<ColorIndex>(ramps.size())].push_back(clipping_.ring_of(path));
      ramps.push_back({coat.color});
    }
    if (palette != nullptr) palette->ramps = std::move(ramps);
    return painting;
  }

 private:
  std::vector<Ring> rings_of(const Figure& figure) const {
    if (figure.stroke) return stroke_outlines(figure.contours, *figure.stroke, tolerance_);
    std::vector<Ring> rings;
    std::size_t dots = dot_count_;
    for (const Contour& contour : figure.contours)
      require_drawing_dots(dots += rings.emplace_back(flattened(contour, tolerance_)).size());
    return rings;
  }

  void flatten(const Figure& figure) {
    for (const Figure& part : figure.parts) flatten(part);
    if (figure.mask) {
      for (const Figure& part : figure.mask->figures) flatten(part);
    }
    Area& paths = outlines_[&figure];
    if (figure.contours.empty() || visible_.of(figure).empty()) return;
    for (const Ring& ring : rings_of(figure)) {
      clipping_.spend(ring.size());
      require_drawing_dots(dot_count_ += paths.emplace_back(clipping_.path_of(ring)).size());
    }
    for (const Stencil& stencil : figure.stencils) {
      for (const Figure& opening : *stencil) {
        if (outlines_.contains(&opening)) break;
        flatten(opening);
      }
    }
  }

  /// Sides can cross as often as the square of their number, and Clipper cannot be stopped.
  void require_few_crossings() {
    std::vector<std::array<Vec3, 2>> sides;
    for (const auto& [figure, paths] : outlines_) {
      for (const ClipperLib::Path& path : paths) {
        const Ring ring = clipping_.ring_of(path);
        for (std::size_t i = 0; i < ring.size(); ++i)
          sides.push_back({Vec3(ring[i], 0), Vec3(ring[(i + 1) % ring.size()], 0)});
      }
    }
    std::vector<Bounds> boxes;
    boxes.reserve(sides.size());
    for (const auto& [from, to] : sides) boxes.push_back({glm::min(from, to), glm::max(from, to)});
    const BoxTree tree(boxes);
    std::size_t crossings = 0;
    for (std::size_t i = 0; i < sides.size(); ++i) {
      tree.near(boxes[i], [&](std::size_t j) {
        if (j >= i) return;
        clipping_.spend(10);
        crossings += segments_cross(sides[i][0], sides[i][1], sides[j][0], sides[j][1], {0, 0, 1});
      });
      if (crossings > max_drawing_crossings)
        fail("the outlines cross more than {} times", with_commas(max_drawing_crossings));
    }
  }

  Area area_of(const Figure& figure) {
    Area area = clipping_.united(outlines_.at(&figure), figure.rule);
    for (const Stencil& stencil : figure.stencils) {
      if (area.empty()) break;
      if (!openings_.contains(stencil)) {
        Area all;
        for (const Figure& opening : *stencil) add_outlines(all, area_of(opening));
        openings_[stencil] = std::move(all);
      }
      area = clipping_.intersection(area, openings_[stencil]);
    }
    return area;
  }

  /// They do not overlap.
  Coats coats_of(const Figure& figure) {
    Coats coats =
        figure.parts.empty() ? Coats{{area_of(figure), figure.color}} : look_of(figure.parts);
    for (Coat& coat : coats) coat.opacity *= figure.opacity;
    if (!figure.mask) return coats;
    return masked(coats, look_of(figure.mask->figures), figure.mask->kind, clipping_);
  }

  Coats look_of(const std::vector<Figure>& figures) {
    Coats coats;
    for (const Figure& figure : figures)
      std::ranges::move(coats_of(figure), std::back_inserter(coats));
    std::erase_if(coats, [](const Coat& coat) { return coat.opacity == 0; });
    return composited(coats, clipping_);
  }

  const std::vector<Figure>& figures_;
  double tolerance_;
  VisibleBounds visible_;
  Clipping clipping_;
  std::map<const Figure*, Area> outlines_;
  std::map<Stencil, Area> openings_;
  std::size_t dot_count_ = 0;
};

}  // namespace

Bounds visible_bounds(const std::vector<Figure>& figures) { return VisibleBounds().of(figures); }

Painting paint(const std::vector<Figure>& figures, double tolerance, Progress* progress,
               Palette* palette) {
  return Painter(figures, tolerance, progress).paint(palette);
}

}  // namespace ved::ops::flat
