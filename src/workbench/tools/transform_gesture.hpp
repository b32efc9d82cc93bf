#pragma once

#include <memory>
#include <optional>

#include "ved/workbench/workbench.hpp"

namespace ved {

enum class TransformKind { move, rotate, scale };

/// The axes that a transform is held to.
struct Constraint {
  Axis axis = Axis::x;
  bool across = false;  ///< The plane across the axis, instead of the axis itself.

  /// 1 for each axis that is free, 0 for the others.
  Vec3 mask() const { return across ? 1.0 - unit_vector(axis) : unit_vector(axis); }
  bool operator==(const Constraint&) const = default;
};

struct TransformStart {
  TransformKind kind = TransformKind::move;
  std::optional<Constraint> constraint;
  std::optional<Pointer>
      drag_from;                ///< A drag ends on release; without one, a click or Enter ends it.
  std::optional<Vec3> grabbed;  ///< The point that snaps. By default the selection's center.
};

/// Moves, rotates or scales the selection with the pointer, axis keys and a typed number.
void begin_transform(Workbench& bench, const TransformStart& start);

}  // namespace ved
