#pragma once

#include <memory>
#include <string>

#include "ved/editor/choices.hpp"
#include "ved/workbench/keymap.hpp"
#include "ved/workbench/sketch.hpp"
#include "ved/workbench/views.hpp"

namespace ved {

struct Pointer {
  ViewId view = ViewId::main;
  Vec2 pixel{0};  ///< In the view's frame.
  bool shift = false;
  bool ctrl = false;
  bool double_click = false;

  bool operator==(const Pointer&) const = default;
};

/// What the left mouse button does. A tool previews, then ends in one command.
class Tool : public std::enable_shared_from_this<Tool> {
 public:
  virtual ~Tool() = default;

  virtual void press(Workbench& /*bench*/, const Pointer& /*pointer*/) {}
  virtual void move(Workbench& /*bench*/, const Pointer& /*pointer*/) {}
  virtual void release(Workbench& /*bench*/, const Pointer& /*pointer*/) {}

  /// True if the tool took the key.
  virtual bool key(Workbench& /*bench*/, const KeyPress& /*key*/) { return false; }

  /// True if the tool took the wheel's notches, which otherwise zoom.
  virtual bool wheel(Workbench& /*bench*/, int /*notches*/) { return false; }

  virtual void sketch(Workbench& /*bench*/, ViewId /*view*/, Sketch& /*marks*/) {}

  /// For a tool that works something out on another thread. Frames go on coming while it is busy.
  virtual void update(Workbench& /*bench*/) {}
  virtual bool busy() const { return false; }

  /// What the mouse and keys do right now.
  virtual std::string hint(const Workbench& bench) const = 0;
};

enum class ToolKind {
  select,
  move,
  rotate,
  scale,
  extrude,
  inset,
  bevel,
  loop_cut,
  dot,
  polygon,
  pen,
  rectangle,
  circle,
  pivot,
  cursor,
  cut,
  knife,
  pixels,
  pixel_line,
  fill,
  stamp,
  scatter,
  kit,
  importance,
  joints,
  paint,
  eyedropper,
  sun,
  pose,
  weights,
};

/// True for the tools whose clicks select.
constexpr bool selects(ToolKind kind) { return kind < ToolKind::dot; }

/// True for those that put new points on the model, or on the grid.
constexpr bool draws(ToolKind kind) { return kind >= ToolKind::dot && kind <= ToolKind::cursor; }

/// True for those that paint within faces.
constexpr bool paints_pixels(ToolKind kind) {
  return kind >= ToolKind::pixels && kind <= ToolKind::stamp;
}

/// True for those that cannot work on a pose.
constexpr bool needs_rest(ToolKind kind) {
  return kind >= ToolKind::extrude && kind <= ToolKind::joints && kind != ToolKind::cursor;
}

std::unique_ptr<Tool> make_tool(ToolKind kind);

}  // namespace ved
