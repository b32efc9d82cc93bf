#pragma once

#include "ops/retarget/puppet.hpp"
#include "ved/ops/retarget.hpp"

namespace ved::ops::retarget {

/// Turns a figure's poses into keys for the objects of its scene.
class Recorder {
 public:
  Recorder(const Scene& scene, const Figure& figure);

  /// Times ascend from 0 to the clip's end.
  void record(double time, const Puppet& puppet);

  /// With only the keys that are needed to keep each bone within `degrees` of its poses.
  FigureClip finished(const Clip& clip, double degrees, const Progress* progress) const;

 private:
  const Scene& scene_;
  const Figure& figure_;
  double rise_;
  std::vector<double> times_;
  std::vector<Motion> motions_;  ///< For each bone.
};

}  // namespace ved::ops::retarget
