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
  struct Measured {
    std::vector<Bounds> pages;  ///< Of the stored dots. Empty for an object in a clip.
    Bounds all;
  };

  static void measure(const Object& object, const Object& old, Measured& measured);

  Objects objects_;
  std::vector<Measured> measured_;
  Bounds all_;
};

}  // namespace ved
