#pragma once

#include "target/film/screen_faces.hpp"
#include "ved/base/progress.hpp"
#include "ved/target/target.hpp"

namespace ved {

/// What a film shows at each time: the clip through its camera, or else the model from outside.
class FilmShots {
 public:
  /// Throws an Error if there is nothing to show, or far too much.
  FilmShots(const Scene& scene, const Target& target, Progress* progress);

  double seconds() const { return seconds_; }

  /// Without the fade, which `faded` adds to its colors.
  ScreenPalette palette_at(double time) const;
  Rgb faded(Rgb color, double time) const;

  /// In the colors of `palette_at`. `size` may have fewer rows than the target, which crops it.
  std::vector<ScreenFace> faces_at(double time, Size size) const;

 private:
  struct Viewpoint {
    Affine view;
    ScreenLens lens;
  };

  Viewpoint viewpoint_at(double time, Size size) const;

  Scene scene_;
  Target target_;
  ClipId clip_;
  double seconds_ = 8;
  Vec3 center_{0};
  double radius_ = 0;
  std::vector<bool> used_;
  Rgb background_;
  ScreenPalette palette_;  ///< If no key changes it.
};

}  // namespace ved
