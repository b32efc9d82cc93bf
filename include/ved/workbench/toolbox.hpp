#pragma once

#include <memory>
#include <optional>

#include "ved/workbench/tool.hpp"

namespace ved {

/// The tool in hand, and the way by which the views' keys and mouse reach it.
class Toolbox {
 public:
  explicit Toolbox(Workbench& bench) : bench_(bench), tool_(make_tool(kind_)) {}

  Pivot pivot = Pivot::center;
  Vec3 pivot_point();

  ToolKind kind() const { return kind_; }
  void use(ToolKind kind);

  /// A key that the tool does not take starts its command.
  void key(const KeyPress& key);
  void press(const Pointer& at);
  void move(const Pointer& at);
  void release(const Pointer& at);
  void pointer_left() { pointer_.reset(); }
  const std::optional<Pointer>& pointer() const { return pointer_; }

  /// A gesture, such as a drag that moves the selection, takes all input until it ends.
  void begin_gesture(std::unique_ptr<Tool> gesture) { gesture_ = std::move(gesture); }
  void end_gesture();
  bool in_gesture() const { return gesture_ != nullptr; }

  std::string hint() const { return (gesture_ ? gesture_ : tool_)->hint(bench_); }
  void sketch(ViewId view, Sketch& marks);

 private:
  void with_tool(const std::function<void(Tool&)>& action);

  Workbench& bench_;
  ToolKind kind_ = ToolKind::select;
  std::shared_ptr<Tool> tool_;
  std::shared_ptr<Tool> gesture_;
  std::optional<Pointer> pointer_;
};

}  // namespace ved
