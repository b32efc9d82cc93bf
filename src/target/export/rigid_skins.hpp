#pragma once

#include "ved/model/scene.hpp"

namespace ved {

/// A scene in which one matrix moves each object.
struct RigidSkins {
  /// Each polygon of a skin goes into the joint that it follows most. Objects keep their numbers.
  explicit RigidSkins(Scene skinned);

  Scene scene;
  bool bends = false;  ///< A polygon followed several joints, so gaps will open.
  bool loses_shapes = false;
};

}  // namespace ved
