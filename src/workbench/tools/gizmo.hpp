#pragma once

#include <optional>
#include <vector>

#include "workbench/tools/transform_gesture.hpp"

namespace ved {

/// The handles that transform the selection, as one view shows them.
class Gizmo {
 public:
  struct Handle {
    std::optional<Constraint> constraint;
    std::vector<Vec2> path;
  };

  Gizmo(Workbench& bench, ViewId view, TransformKind kind);

  /// Null if none is under the pixel.
  const Handle* handle_at(const Vec2& pixel) const;
  void sketch(const Handle* hovered, Sketch& marks) const;

 private:
  TransformKind kind_;
  double scale_;
  std::vector<Handle> handles_;
};

}  // namespace ved
