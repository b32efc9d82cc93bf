#include "ops/shapes/relief/painting.hpp"

#include <polyclipping/clipper.hpp>

#include "ops/box_tree.hpp"
#include "ops/geometry.hpp"
#include "ved/model/text.hpp"

namespace ved::ops::flat {
namespace {

namespace clipper = ClipperLib;

using StencilBounds = std::map<Stencil, Bounds>;

Bounds visible_bounds(const Figure& figure, StencilBounds& known) {
  Bounds box = contour_bounds(figure.contours);
  for (const Stencil& stencil : figure.stencils) {
    if (!known.contains(stencil)) {
      Bounds all;
      for (const Figure& opening : *stencil) all.add(visible_bounds(opening, known));
      known[stencil] = all;
    }
    const Bounds& open = known[stencil];
    if (!overlap(box, open)) return {};
    box = {glm::max(box.min, open.min), glm::min(box.max, open.max)};
  }
  return box;
}

/// About how long Clipper takes. It sweeps a level line over the paths, and walks all sides on that
/// line at each new height, and again where an outline begins.
std::size_t sweep_steps(const clipper::Paths& subject, const clipper::Paths& other) {
  struct Level {
    std::ptrdiff_t new_sides = 0;
    std::size_t walks = 1;
  };
  std::map<clipper::cInt, Level> levels;
  std::size_t steps = 0;
  for (const clipper::Paths* paths : {&subject, &other}) {
    for (const clipper::Path& path : *paths) {
      steps += 20 * path.size();
      for (std::size_t i = 0; i < path.size(); ++i) {
        const clipper::cInt y = path[i].Y;
        const clipper::cInt next = path[(i + 1) % path.size()].Y;
        ++levels[std::min(y, next)].new_sides;
        --levels[std::max(y, next)].new_sides;
        if (next > y && path[(i + path.size() - 1) % path.size()].Y >= y) ++levels[y].walks;
      }
    }
  }
  std::ptrdiff_t sides = 0;
  for (const auto& [y, level] : levels) steps += (sides += level.new_sides) * level.walks / 8;
  return steps;
}

class Painter {
 public:
  /// Clipper works in whole numbers. A power of two as the unit keeps round coordinates exact.
  Painter(double tolerance, const Bounds& visible, Progress* progress)
      : tolerance_(tolerance),
        unit_(std::ldexp(1.0, std::ilogb(glm::length(visible.size())) - 40)),
        origin_(glm::round(Vec2(visible.center()) / unit_) * unit_),
        progress_(progress) {}

  Painting paint(const std::vector<Figure>& figures) {
    for (const Figure& figure : figures) flatten(figure);
    require_few_crossings();

    std::vector<clipper::Paths> areas;
    std::vector<Bounds> boxes;
    for (const Figure& figure : figures) {
      areas.push_back(area_of(figure));
      Bounds& box = boxes.emplace_back();
      for (const clipper::Path& path : areas.back()) {
        for (const clipper::IntPoint& point : path) box.add(Vec3(point.X, point.Y, 0));
      }
      // Empty ones stand aside, each in a place of its own.
      if (box.empty()) box.add(Vec3(0, 0, boxes.size()));
    }

    const BoxTree tree(boxes);
    std::map<ColorIndex, clipper::Paths> shown;
    for (std::size_t i = 0; i < figures.size(); ++i) {
      clipper::Paths covers;
      tree.near(boxes[i], [&](std::size_t other) {
        spend(1);
        if (other > i && figures[other].color != figures[i].color) add_paths(covers, areas[other]);
      });
      add_paths(shown[figures[i].color],
                covers.empty() ? areas[i] : combined(clipper::ctDifference, areas[i], covers));
    }

    Painting painting;
    for (const auto& [color, paths] : shown) {
      for (const clipper::Path& path : combined(clipper::ctUnion, paths, {})) {
        Ring& ring = painting[color].emplace_back();
        for (const clipper::IntPoint& point : path) ring.push_back(place_of(point));
      }
    }
    return painting;
  }

 private:
  static void add_paths(clipper::Paths& all, const clipper::Paths& more) {
    all.insert(all.end(), more.begin(), more.end());
  }

  Vec2 place_of(const clipper::IntPoint& point) const {
    return origin_ + Vec2(point.X, point.Y) * unit_;
  }

  clipper::IntPoint whole_point(const Vec2& place) const {
    const Vec2 point = (place - origin_) / unit_;
    if (!(glm::length(point) < 0x1p60)) fail("a shape reaches too far beyond what shows of it");
    return {std::llround(point.x), std::llround(point.y)};
  }

  void spend(std::size_t steps) {
    constexpr std::size_t most_steps = 100'000'000;
    stop_if_canceled(progress_);
    if ((steps_ += steps) > most_steps) fail("the outlines are too many and too dense to combine");
  }

  void flatten(const Figure& figure) {
    clipper::Paths& paths = outlines_[&figure];
    if (visible_bounds(figure, stencil_bounds_).empty()) return;
    for (const Contour& contour : figure.contours) {
      clipper::Path& path = paths.emplace_back();
      for (const Vec2& corner : flattened(contour, tolerance_)) path.push_back(whole_point(corner));
      require_drawing_dots(dot_count_ += path.size());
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
      for (const clipper::Path& path : paths) {
        for (std::size_t i = 0; i < path.size(); ++i)
          sides.push_back(
              {Vec3(place_of(path[i]), 0), Vec3(place_of(path[(i + 1) % path.size()]), 0)});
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
        spend(10);
        crossings += segments_cross(sides[i][0], sides[i][1], sides[j][0], sides[j][1], {0, 0, 1});
      });
      if (crossings > max_drawing_crossings)
        fail("the outlines cross more than {} times", with_commas(max_drawing_crossings));
    }
  }

  clipper::Paths combined(clipper::ClipType how, const clipper::Paths& subject,
                          const clipper::Paths& other, FillRule rule = FillRule::nonzero) {
    spend(sweep_steps(subject, other));
    clipper::Clipper engine;
    clipper::Paths result;
    if (!engine.AddPaths(subject, clipper::ptSubject, true)) return result;
    engine.AddPaths(other, clipper::ptClip, true);
    const auto fill = rule == FillRule::nonzero ? clipper::pftNonZero : clipper::pftEvenOdd;
    if (!engine.Execute(how, result, fill, clipper::pftNonZero))
      fail("the outlines could not be combined");
    return result;
  }

  clipper::Paths area_of(const Figure& figure) {
    clipper::Paths area = combined(clipper::ctUnion, outlines_.at(&figure), {}, figure.rule);
    for (const Stencil& stencil : figure.stencils) {
      if (area.empty()) break;
      if (!openings_.contains(stencil)) {
        clipper::Paths all;
        for (const Figure& opening : *stencil) add_paths(all, area_of(opening));
        openings_[stencil] = std::move(all);
      }
      area = combined(clipper::ctIntersection, area, openings_[stencil]);
    }
    return area;
  }

  double tolerance_;
  double unit_;
  Vec2 origin_;
  Progress* progress_;
  StencilBounds stencil_bounds_;
  std::map<const Figure*, clipper::Paths> outlines_;
  std::map<Stencil, clipper::Paths> openings_;
  std::size_t dot_count_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace

Bounds visible_bounds(const std::vector<Figure>& figures) {
  StencilBounds known;
  Bounds box;
  for (const Figure& figure : figures) box.add(visible_bounds(figure, known));
  return box;
}

Painting paint(const std::vector<Figure>& figures, double tolerance, Progress* progress) {
  return Painter(tolerance, visible_bounds(figures), progress).paint(figures);
}

}  // namespace ved::ops::flat
