#pragma once

#include "ops/tidy/reduce/original.hpp"

namespace ved::ops::reduction {

/// Finds how a picture's error changes as vertices move. A facet's shade follows its normal. And
/// wherever two neighboring pixels show different facets, the border between them can move: it is a
/// side of one of them, or the line in which they cut each other (after Pidhorskyi and others,
/// "Rasterized Edge Gradients", 2024). Keep one for a loop, as it reuses its memory.
class GradientFinder {
 public:
  GradientFinder(const Polyhedron& shape, const Tints& tints) : shape_(shape), tints_(tints) {}

  /// By vertex. Valid until the next call.
  const std::vector<Vec3>& find(std::span<const FacetId> facets, const Picture& wanted);
  const std::vector<Vec3>& last() const { return result_; }

 private:
  struct Drawn {
    FacetId facet;
    std::uint32_t copy = 0;
    std::uint32_t begin = 0;  ///< Its corners.
    std::uint32_t end = 0;
    Vec3 normal{0};
    Look look;
    double by_shade = 0;
  };

  /// Where a side of a polygon passes between two pixels.
  struct Crossing {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    double share = 0;
  };

  void draw(std::span<const FacetId> facets, const View& view);
  void weigh_border(const Picture& wanted, std::uint32_t pixel, int axis);
  std::optional<Crossing> crossing_of(const Drawn& polygon, const Vec2& pixel, int axis) const;
  void push_plane(const Drawn& polygon, const Vec2& pixel, double force);
  void weigh_shade(const Drawn& polygon);

  const Polyhedron& shape_;
  const Tints& tints_;
  Projector projector_;
  Scanner scanner_;
  std::vector<Drawn> drawn_;  ///< The first is the background.
  std::vector<Vec3> corners_;
  std::vector<Vec3> slopes_;  ///< By corner, in the view's axes.
  std::vector<float> nearest_;
  std::vector<std::uint32_t> shown_;
  std::vector<Vec3> result_;
};

}  // namespace ved::ops::reduction
