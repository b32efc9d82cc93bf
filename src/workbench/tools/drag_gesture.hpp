#pragma once

#include "ved/workbench/workbench.hpp"

namespace ved {

/// A drag that previews one command, and runs it on release. Esc cancels it.
class DragGesture : public Tool {
 public:
  /// Gives the command for the pointer's place, or nothing if all is as it was.
  using Follow = std::function<std::optional<Invocation>(Workbench&, const Pointer&)>;

  explicit DragGesture(Follow follow) : follow_(std::move(follow)) {}

  /// Makes it the gesture in hand, and takes it to where the pointer is.
  static void begin(Workbench& bench, Follow follow) {
    auto gesture = std::make_unique<DragGesture>(std::move(follow));
    if (const std::optional<Pointer> pointer = bench.tools.pointer())
      gesture->move(bench, *pointer);
    bench.tools.begin_gesture(std::move(gesture));
  }

  void move(Workbench& bench, const Pointer& pointer) override {
    std::optional<Invocation> wanted = follow_(bench, pointer);
    if (!wanted || wanted == shown_) return;
    shown_ = std::move(wanted);
    bench.preview.show({*shown_});
  }

  void release(Workbench& bench, const Pointer& /*pointer*/) override {
    bench.tools.end_gesture();
    if (shown_) bench.run(*shown_);
  }

  bool key(Workbench& bench, const KeyPress& key) override {
    if (key.name == "Escape") bench.tools.end_gesture();
    return true;
  }

  std::string hint(const Workbench& /*bench*/) const override {
    return "Release: done|Esc: cancel";
  }

 private:
  Follow follow_;
  std::optional<Invocation> shown_;
};

}  // namespace ved
