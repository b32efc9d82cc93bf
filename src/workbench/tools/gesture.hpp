#pragma once

#include <optional>

#include "ved/workbench/workbench.hpp"
#include "workbench/tools/snapping.hpp"

namespace ved {

/// A command whose amount follows the pointer, or is typed. It is previewed until Enter, a click or
/// the end of its drag runs it. Esc cancels.
class Gesture : public Tool {
 public:
  void move(Workbench& bench, const Pointer& pointer) final;
  void press(Workbench& bench, const Pointer& pointer) final;
  void release(Workbench& bench, const Pointer& pointer) override;
  bool key(Workbench& bench, const KeyPress& key) final;
  bool wheel(Workbench& bench, int notches) final;
  void update(Workbench& bench) override;
  bool busy() const override { return snap_scene_.busy(); }

  /// Makes a gesture the one in hand, and shows where it stands.
  static void begin(Workbench& bench, std::unique_ptr<Gesture> gesture);

 protected:
  /// Without `drag_from`, it starts where the pointer is.
  Gesture(const Workbench& bench, const std::optional<Pointer>& drag_from);

  /// What to run now. Nothing if that would change nothing.
  virtual std::optional<Invocation> invocation(Workbench& bench) = 0;
  virtual void preview(Workbench& bench, const Invocation& invocation);
  virtual void commit(Workbench& bench, Invocation invocation);

  /// For the keys that are no part of a number.
  virtual void take_key(Workbench& /*bench*/, const KeyPress& /*key*/) {}

  /// Whether that command's key ends the gesture, and starts the command.
  virtual bool gives_way_to(const Command& /*command*/) const { return false; }

  /// For the wheel, Page Up and Page Down. False if there is nothing to count.
  virtual bool count(Workbench& /*bench*/, int /*notches*/) { return false; }

  void show_again(Workbench& bench);

  /// The end of a hint.
  std::string endings(std::string_view escape = "cancel") const;

  bool dragging_;
  std::optional<Pointer> from_;
  std::optional<Pointer> to_;
  ViewId view_;
  bool moved_ = false;  ///< By more than a click's tremble.
  std::string typed_;
  SnapScene snap_scene_;

 private:
  void show(Workbench& bench);
  void finish(Workbench& bench);

  std::optional<Invocation> shown_;
};

}  // namespace ved
