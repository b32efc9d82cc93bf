#pragma once

#include "ops/tidy/reduce/original.hpp"
#include "ops/tidy/reduce/planner.hpp"

namespace ved::ops::reduction {

/// Tells what a change would do to the error in some pictures, by drawing only the facets that it
/// touches (after Lindstrom and Turk, "Image-Driven Simplification", 2000). Each pixel keeps its
/// nearest few facets, so that it is known what a change would uncover.
class Judge {
 public:
  /// The memory of one thread.
  struct Scratch {
    struct Trial {
      std::uint32_t pixel = 0;
      float nearness = farthest;
      Look look;
    };

    std::vector<std::uint32_t> slots;  ///< By pixel: one more than its place among the trials.
    std::vector<Trial> trials;
    Marks replaced;  ///< By facet.
    Projector projector;
    Scanner scanner;
  };

  Judge(const Polyhedron& shape, const Tints& tints, const std::vector<Picture>& wanted,
        const Progress* progress);

  /// How much a change adds to the error, summed over the area of an average view.
  double cost_of(const Change& change, Scratch& scratch) const;

  /// Call it when the change is made.
  void follow(const Change& change, Scratch& scratch);

  /// The share of all covered pixels that show one of the facets that a change touches.
  double share_of(const Change& change) const;

  /// Of the colors that the original has where a facet shows, the one that suits it best.
  std::uint16_t best_color(FacetId id) const;

 private:
  struct Fragment {
    float nearness = farthest;
    FacetId facet;
    Look look;
  };

  struct Pixel {
    Look wanted;
    float error = 0;
    std::array<Fragment, 3> fragments;  ///< The nearest first.

    void insert(Fragment fragment);
  };

  template <class Visit>
  void scan(const Facet& facet, std::span<const Vec3> points, Scratch& scratch,
            const Visit& visit) const;

  const Polyhedron& shape_;
  const Tints& tints_;
  std::vector<View> views_;
  std::vector<std::uint32_t> first_pixels_;  ///< By view.
  std::vector<Pixel> pixels_;
  std::vector<std::vector<std::uint32_t>> pixels_of_;  ///< By facet: all that it was drawn into.
  double pixel_area_ = 0;
  std::size_t covered_ = 0;
};

}  // namespace ved::ops::reduction
