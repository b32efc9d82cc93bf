#pragma once

#include <span>

#include "ved/base/progress.hpp"
#include "ved/render/finish.hpp"

namespace ved {

/// A camera, and the place where the model stands and turns before it.
struct Stand {
  Camera camera;
  Vec3 foot{0};  ///< On the ground. The model turns about the upright through it.

  /// The camera that sees the model turned. The foot keeps its place in the picture.
  Camera turned_by(double degrees) const;
};

/// The height of the lowest dot that is shown.
double ground_under(const Scene& scene);

/// One framing for every pose in each of `directions` equal turns, with room for the finish. The
/// ground is at the lowest dot of the poses and the model at rest. `scene` is a `shot_scene`.
Stand frame_poses(const Scene& scene, std::span<const Moment> poses, int directions,
                  const ShotOptions& options, const Finish& finish,
                  const Progress* progress = nullptr);

}  // namespace ved
