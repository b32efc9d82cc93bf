#include "ved/workbench/workbench.hpp"

namespace ved {

void Toolbox::with_tool(const std::function<void(Tool&)>& action) {
  if (bench_.job.busy()) return;
  // The action may end the gesture or change the tool.
  const std::shared_ptr<Tool> held = gesture_ ? gesture_ : tool_;
  bench_.prompts.attempt([&] { action(*held); });
}

void Toolbox::key(const KeyPress& key) {
  with_tool([&](Tool& tool) {
    if (tool.key(bench_, key)) return;
    if (const Command* command = bench_.settings.keymap.command_for(key.chord()))
      bench_.start(*command);
  });
}

void Toolbox::press(const Pointer& at) {
  pointer_ = at;
  bench_.views.active = at.view;
  bench_.prompts.message = {};
  with_tool([&](Tool& tool) { tool.press(bench_, at); });
}

void Toolbox::move(const Pointer& at) {
  if (pointer_ == at) return;
  pointer_ = at;
  if (!gesture_) bench_.views.active = at.view;
  with_tool([&](Tool& tool) { tool.move(bench_, at); });
}

void Toolbox::release(const Pointer& at) {
  with_tool([&](Tool& tool) { tool.release(bench_, at); });
}

void Toolbox::use(ToolKind kind) {
  end_gesture();
  kind_ = kind;
  tool_ = make_tool(kind);
}

void Toolbox::end_gesture() {
  if (gesture_ || &bench_.editor().shown() != &bench_.work()) bench_.editor().end_preview();
  gesture_.reset();
}

Vec3 Toolbox::pivot_point() {
  if (pivot == Pivot::cursor) return bench_.work().cursor;
  return pivot == Pivot::origin ? Vec3(0) : bench_.stage.selection_bounds().center();
}

void Toolbox::sketch(ViewId view, Sketch& marks) {
  with_tool([&](Tool& tool) { tool.sketch(bench_, view, marks); });
}

}  // namespace ved
