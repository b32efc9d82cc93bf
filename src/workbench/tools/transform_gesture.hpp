#pragma once

#include <memory>
#include <optional>

#include "ved/workbench/workbench.hpp"

namespace ved {

enum class TransformKind { move, rotate, scale };

/// Those of the toolbox's axes that a transform is held to.
struct Constraint {
  Axis axis = Axis::x;
  bool across = false;  ///< The plane across the axis, instead of the axis itself.

  /// 1 for each axis that is free, 0 for the others.
  Vec3 mask() const { return across ? 1.0 - unit_vector(axis) : unit_vector(axis); }

  /// How far the pointer went along a frame's axes, from its origin.
  Vec3 way(const Camera& camera, const Affine& frame, const Vec2& from, const Vec2& to) const;
  bool operator==(const Constraint&) const = default;
};

struct TransformStart {
  TransformKind kind = TransformKind::move;
  std::optional<Constraint> constraint;
  std::optional<Pointer>
      drag_from;                ///< A drag ends on release; without one, a click or Enter ends it.
  std::optional<Vec3> grabbed;  ///< The point that snaps. By default the selection's base.
  bool holds_copy = false;      ///< Canceling leaves a copy where its original is.
};

/// A motion in the picked half of a live mirror, as the stored half must make it.
Vec3 stored_motion(const Workbench& bench, const Vec3& seen);

/// With the radius of a soft selection, if that is on.
Invocation softened(const Workbench& bench, Invocation transform);

/// Moves, rotates or scales the selection with the pointer, axis keys and a typed number.
void begin_transform(Workbench& bench, const TransformStart& start);

}  // namespace ved
