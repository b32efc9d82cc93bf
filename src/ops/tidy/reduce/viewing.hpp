#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "ved/geometry/math.hpp"
#include "ved/model/palette.hpp"

/// Small parallel pictures of flat polygons, which are all that a reduction is judged by.
namespace ved::ops::reduction {

/// What a pixel shows.
struct Look {
  static constexpr std::uint16_t nothing = 0xffff;
  static constexpr float unit_weight = 64;

  float shade = 0;
  std::uint16_t color = nothing;  ///< A place in the palette.
  std::uint16_t weight = 0;       ///< In parts of `unit_weight`.

  bool covered() const { return color != nothing; }
};

/// The squared error of a pixel that only one of two pictures covers.
inline constexpr float outline_error = 0.09F;

/// A palette in Oklab, where shading only scales a color.
class Tints {
 public:
  explicit Tints(const Palette& palette);

  std::span<const Vec3> colors() const { return colors_; }
  Vec3 of(const Look& look) const { return colors_[look.color] * static_cast<double>(look.shade); }

  float error(const Look& shown, const Look& wanted) const {
    if (!wanted.covered()) return outline_error / Look::unit_weight * shown.weight;
    if (!shown.covered()) return outline_error / Look::unit_weight * wanted.weight;
    const Vec3 gap = of(shown) - of(wanted);
    return static_cast<float>(glm::dot(gap, gap)) / Look::unit_weight * wanted.weight;
  }

 private:
  std::vector<Vec3> colors_;
};

/// What a surface's shade gains for each unit of its normal, in the viewer's axes.
inline constexpr Vec3 shade_slope{-0.08, 0.15, 0.3};

inline float shade_for(const Vec3& normal) {
  return static_cast<float>(0.68 + glm::dot(normal, shade_slope));
}

struct View {
  /// One of an endless series, of which any stretch is spread evenly over all directions and
  /// tilts. It has yet to be framed.
  explicit View(std::size_t number);

  Mat3 axes{1};  ///< From space to right, up and toward the viewer.
  Vec3 origin{0};
  double scale = 1;  ///< Pixels to a unit.
  int width = 0;
  int height = 0;
  std::size_t pose = 0;

  /// So that the points are inside, with a margin.
  void frame(std::span<const Vec3> points, double pixel_size);

  std::size_t pixel_count() const { return static_cast<std::size_t>(width) * height; }

  /// Column, row and nearness, all in pixels.
  Vec3 operator()(const Vec3& point) const { return axes * point * scale - origin; }
};

/// A polygon in a view.
struct Projection {
  std::vector<Vec3> corners;
  Vec3 normal{0};  ///< Of the side that shows, in the viewer's axes.

  void set(const View& view, std::span<const Vec3> points, const Vec3& shown_normal) {
    normal = view.axes * shown_normal;
    corners.resize(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) corners[i] = view(points[i]);
  }
};

/// Finds the pixels whose middles a polygon covers. Keep one for a loop, as it reuses its memory.
class Scanner {
 public:
  /// Calls `visit(pixel, nearness)`.
  template <class Visit>
  void scan(const Projection& polygon, const View& view, const Visit& visit) {
    const std::vector<Vec3>& corners = polygon.corners;
    Bounds box;
    Vec3 middle(0);
    for (const Vec3& corner : corners) {
      box.add(corner);
      middle += corner;
    }
    const int first_row = next_pixel(box.min.y, view.height);
    const int end_row = next_pixel(box.max.y, view.height);
    if (first_row == end_row ||
        next_pixel(box.min.x, view.width) == next_pixel(box.max.x, view.width))
      return;
    find_crossings(corners, view);

    middle /= static_cast<double>(corners.size());
    const Vec2 slope = -Vec2(polygon.normal) / std::max(polygon.normal.z, 1e-6);
    for (int row = first_row; row < end_row; ++row) {
      std::vector<int>& columns = rows_[row];
      if (columns.size() == 2) {
        if (columns[0] > columns[1]) std::swap(columns[0], columns[1]);
      } else {
        std::sort(columns.begin(), columns.end());
      }
      const double at_left = middle.z + slope.y * (row - middle.y) - slope.x * middle.x;
      for (std::size_t i = 1; i < columns.size(); i += 2) {
        for (int column = columns[i - 1]; column < columns[i]; ++column) {
          visit(static_cast<std::uint32_t>(row * view.width + column),
                static_cast<float>(std::clamp(at_left + slope.x * column, box.min.z, box.max.z)));
        }
      }
      columns.clear();
    }
  }

 private:
  /// The middles of pixels lie at whole numbers.
  static int next_pixel(double place, int count) {
    return static_cast<int>(std::clamp<double>(place + 1, 0, count));
  }

  void find_crossings(std::span<const Vec3> corners, const View& view) {
    if (std::ssize(rows_) < view.height) rows_.resize(view.height);
    const Vec3* previous = &corners.back();
    for (const Vec3& corner : corners) {
      const Vec3& low = corner.y < previous->y ? corner : *previous;
      const Vec3& high = corner.y < previous->y ? *previous : corner;
      previous = &corner;
      const int end = next_pixel(high.y, view.height);
      int row = next_pixel(low.y, view.height);
      if (row == end) continue;
      const double slope = (high.x - low.x) / (high.y - low.y);
      for (; row < end; ++row)
        rows_[row].push_back(next_pixel(low.x + slope * (row - low.y), view.width));
    }
  }

  std::vector<std::vector<int>> rows_;
};

inline constexpr float farthest = -std::numeric_limits<float>::infinity();

}  // namespace ved::ops::reduction
