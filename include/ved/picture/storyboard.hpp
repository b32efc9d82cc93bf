#pragma once

#include <string>
#include <vector>

#include "ved/picture/picture_options.hpp"

namespace ved {

/// Unless the options say otherwise. A GIF has 25 a second, and fewer of a long clip.
int usual_pose_count(const Clip& clip, PictureFormat format);

/// What each frame of a picture shows, and where it lies on a sprite sheet.
struct Storyboard {
  struct Cell {
    Moment moment;
    double degrees = 0;   ///< That the model has turned, counter-clockwise from above.
    double seconds = 0;   ///< That it lasts.
    glm::ivec2 place{0};  ///< Its column and row.
  };

  /// The cells of one clip from one direction.
  struct Strip {
    std::string name;
    int first = 0;
    int count = 0;
    bool loops = true;
  };

  /// Throws an Error for options that the format cannot take, for a clip that the scene lacks, and
  /// past the limits.
  Storyboard(const Scene& scene, const PictureOptions& options, PictureFormat format);

  double seconds() const;

  /// The cell that shows at a time, when all play in turn, over and over.
  int cell_at(double time) const;

  std::vector<Cell> cells;
  std::vector<Strip> strips;  ///< A turntable has none.
  std::vector<Moment> poses;  ///< Each once.
  int directions = 1;
  glm::ivec2 grid{1};  ///< Columns and rows.
};

}  // namespace ved
