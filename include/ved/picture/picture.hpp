#pragma once

#include <map>
#include <string>
#include <vector>

#include "ved/base/progress.hpp"
#include "ved/picture/storyboard.hpp"
#include "ved/render/pose_framing.hpp"
#include "ved/target/target_preview.hpp"

namespace ved {

/// A picture's frames, one by one. Making it decides the framing, once for all of them. A frame
/// then costs one drawing, and preparing the scene if its pose is not the last one's.
class PictureFrames {
 public:
  /// Throws what `Storyboard` does.
  PictureFrames(const Scene& scene, const PictureOptions& options, PictureFormat format,
                Progress* progress = nullptr);

  const Storyboard& board() const { return board_; }
  int count() const { return static_cast<int>(board_.cells.size()); }
  Pixel background() const;

  /// At the target's size, if there is one.
  Camera camera(int frame) const;

  /// Where in every frame the ground lies under the axis that the model turns about, in pixels.
  Vec2 anchor() const;

  Image draw(int frame, Progress* progress = nullptr);

  /// The same with its normals, if the finish asks for them.
  FinishedShot draw_with_normals(int frame, Progress* progress = nullptr);

  /// If the finish limits the colors: those that an indexed picture's palette begins with.
  std::vector<Pixel> first_colors() const;

 private:
  void pose_for(const Moment& moment, Progress* progress = nullptr);
  void prepare(const Scene& pose, Progress* progress = nullptr);
  bool is_steadied() const;
  void prepare_steadied(int frame, Progress* progress);
  int zoom() const;
  glm::ivec2 screen_corner() const;

  PictureOptions options_;
  PictureFormat format_;
  Storyboard board_;
  Scene stored_;
  Scene scene_;
  std::optional<Mat3>
      sun_axes_;  ///< Takes the studio's sun to the viewer's axes, if it stays there.
  Stand stand_;
  Moment moment_;
  Scene pose_;  ///< At that moment, like the next.
  ShotOptions shot_;
  Scene first_pose_;  ///< Of that moment's clip, if frames are steadied.
  std::map<double, std::vector<SpotSize>> first_spots_;  ///< In that pose, by degrees turned.
  PreparedScene prepared_;
  TargetPreview preview_;
  Finisher finisher_;
};

/// The pose that the options hold still, or else the scene, with its clips in place if they ask.
Scene pictured_scene(Scene scene, const PictureOptions& options, PictureFormat format,
                     const Progress* progress = nullptr);

/// The scene as true polygons or lines, in an order that hides what a depth buffer would.
std::string encode_svg(const Scene& scene, const ShotOptions& options,
                       Progress* progress = nullptr);

/// A sprite sheet comes without its index.
std::string encode_picture(const Scene& scene, PictureFormat format, const PictureOptions& options,
                           Progress* progress = nullptr);

Path normal_map_path(const Path& picture);

/// Writes atomically, in the format of the path's extension. A sprite sheet gets an index beside
/// it, with the extension `.json`, and a normal map goes to `normal_map_path`. Returns the files
/// that it wrote.
std::vector<Path> save_picture(const Scene& scene, const Path& path, const PictureOptions& options,
                               Progress* progress = nullptr);

}  // namespace ved
