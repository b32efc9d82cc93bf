#pragma once

#include <optional>
#include <vector>

#include "workbench/tools/handles.hpp"
#include "workbench/tools/transform_gesture.hpp"

namespace ved {

/// The handles that transform the selection, as one view shows them.
class Gizmo {
 public:
  struct Handle {
    std::optional<Constraint> constraint;
    std::vector<Vec2> path;
  };

  Gizmo() = default;
  Gizmo(Workbench& bench, ViewId view, TransformKind kind, const Vec3& middle);

  /// Null if none is under the pixel.
  const Handle* handle_at(const Vec2& pixel) const;

  /// True if the pointer is on a handle.
  bool sketch(const std::optional<Pointer>& pointer, Sketch& marks) const;

 private:
  TransformKind kind_ = TransformKind::move;
  double scale_ = 1;
  std::vector<Handle> handles_;
};

std::unique_ptr<Handles> make_gizmo(TransformKind kind);

}  // namespace ved
