#pragma once

#include <optional>

#include "ved/model/staging.hpp"
#include "ved/workbench/viewpoint.hpp"

namespace ved {

class Workbench;

/// Keeps the free view in a camera. Moving that view then moves the camera, which in a clip sets
/// keys. The camera is the selected one, or else the one that the clip has cut to.
class Viewfinder {
 public:
  explicit Viewfinder(Workbench& bench) : bench_(bench) {}

  /// What the free view looks through, if anything.
  const std::optional<CameraView>& camera() const { return camera_; }

  /// Throws an Error if the document has no camera.
  void enter();

  /// The view goes back to where it was.
  void leave();

  /// Puts the view back into the camera, after something other than the user has moved it.
  void follow();

  /// Call before the views are drawn. While a drag moves the view, the camera waits for its end.
  void update(bool is_dragged);

 private:
  ObjectId wanted_camera() const;
  void move_camera();

  Workbench& bench_;
  std::optional<CameraView> camera_;
  Viewpoint outside_;  ///< From before it was entered.
  Viewpoint known_;    ///< As it was last set from the camera, or the camera from it.
};

}  // namespace ved
