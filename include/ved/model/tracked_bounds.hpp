#pragma once

#include <vector>

#include "ved/model/scene.hpp"

namespace ved {

/// The bounds of a scene that is being edited. It looks again only at dots near those that moved.
class TrackedBounds {
 public:
  /// The same as `bounds(scene)`.
  Bounds of(const Scene& scene);

 private:
  /// An object in a clip is measured whole, whenever it has moved.
  struct Placed {
    SharedArray<Vec3> dots;
    std::optional<Affine> by;
    std::optional<Mirror> mirror;
    Bounds all;
  };

  struct Seen {
    SharedArray<Vec3> dots;
    std::vector<Bounds> pages;
    Bounds all;
    Placed placed;
  };

  Scene scene_;
  std::vector<Seen> objects_;
};

}  // namespace ved
