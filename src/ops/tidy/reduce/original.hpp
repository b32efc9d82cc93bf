#pragma once

#include "ops/tidy/reduce/polyhedron.hpp"
#include "ops/tidy/reduce/viewing.hpp"

namespace ved::ops::reduction {

/// Projects facets into views. Keep one for a loop, as it reuses its memory.
class Projector {
 public:
  /// Calls `visit(view's place, copy, projection, look)` wherever a copy of the facet faces the
  /// viewer. `points` are its corners at rest. It is quickest if the views are sorted by pose.
  template <class Visit>
  void project(const Polyhedron& shape, const Facet& facet, std::span<const Vec3> points,
               std::span<const View> views, const Visit& visit) {
    const auto weight =
        static_cast<std::uint16_t>(std::min(facet.weight * Look::unit_weight, 65535.0F));
    for (std::size_t copy = 0; copy < shape.bodies[facet.body].drawn; ++copy) {
      Vec3 normal(0);
      for (std::size_t i = 0; i < views.size(); ++i) {
        const View& view = views[i];
        if (i == 0 || view.pose != views[i - 1].pose) {
          posed_.resize(points.size());
          for (std::size_t k = 0; k < points.size(); ++k)
            posed_[k] = shape.carrier(facet.corners[k], view.pose, copy)(points[k]);
          normal = unit_or_zero(area_vector(posed_));
          if (mirrors(shape.carrier(facet.corners[0], 0, copy))) normal = -normal;
        }
        const double facing =
            view.axes[0].z * normal.x + view.axes[1].z * normal.y + view.axes[2].z * normal.z;
        if (facing == 0 || (facing < 0 && !facet.two_sided())) continue;
        projection_.set(view, posed_, facing > 0 ? normal : -normal);
        visit(i, copy, projection_,
              Look{shade_for(projection_.normal), facet.colors[facing > 0 ? 0 : 1], weight});
      }
    }
  }

 private:
  std::vector<Vec3> posed_;
  Projection projection_;
};

struct Picture {
  View view;
  std::vector<Look> pixels;
};

/// The model that a reduction is to look like.
class Original {
 public:
  /// The shape has its poses.
  Original(Polyhedron shape, const Tints& tints, const Progress* progress);

  /// The size of pixel at which it covers about so many in a view.
  double pixel_size_for(double covered_pixels) const;

  /// From views `first` and on, sorted by pose. Half of them show the rest pose.
  std::vector<Picture> pictures(std::size_t first, std::size_t count, double pixel_size,
                                const Progress* progress) const;

 private:
  Polyhedron shape_;
  std::vector<std::vector<Vec3>> posed_points_;
  double diameter_ = 0;
  double covered_area_ = 0;
};

}  // namespace ved::ops::reduction
