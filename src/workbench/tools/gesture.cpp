#include "workbench/tools/gesture.hpp"

#include "workbench/tools/aiming.hpp"

namespace ved {

Gesture::Gesture(const Workbench& bench, const std::optional<Pointer>& drag_from)
    : dragging_(drag_from.has_value()),
      from_(dragging_ ? drag_from : bench.tools.pointer()),
      to_(from_),
      view_(from_ ? from_->view : bench.views.active) {}

void Gesture::begin(Workbench& bench, std::unique_ptr<Gesture> gesture) {
  Gesture& begun = *gesture;
  bench.tools.end_gesture();
  bench.prompts.greeting = false;
  bench.tools.begin_gesture(std::move(gesture));
  const std::optional<Pointer> pointer = bench.tools.pointer();
  pointer && pointer->view == begun.view_ ? begun.move(bench, *pointer) : begun.show(bench);
}

void Gesture::move(Workbench& bench, const Pointer& pointer) {
  if (!from_) view_ = pointer.view;
  if (pointer.view != view_) return;
  if (!from_) from_ = pointer;
  to_ = pointer;
  moved_ = moved_ || has_dragged(bench, *from_, pointer);
  show(bench);
}

void Gesture::press(Workbench& bench, const Pointer& /*pointer*/) { finish(bench); }

void Gesture::release(Workbench& bench, const Pointer& /*pointer*/) {
  if (std::exchange(dragging_, false)) finish(bench);
}

bool Gesture::key(Workbench& bench, const KeyPress& key) {
  if (key.name == "Escape" || key.ctrl) {
    // Ctrl+Z has only this to undo. Any other shortcut goes on to its command.
    bench.prompts.message = {};
    bench.tools.end_gesture();
    return !key.ctrl || key.name == "Z";
  }
  if (const Command* command = bench.settings.keymap.command_for(key.chord());
      command != nullptr && gives_way_to(*command)) {
    bench.tools.end_gesture();
    return false;
  }
  if (key.name == "Enter") {
    finish(bench);
    return true;
  }
  // A number may follow an x, as in 100x50.
  const std::size_t start = typed_.rfind('x') + 1;
  if (key.name == "Backspace") {
    if (!typed_.empty()) typed_.pop_back();
  } else if (key.typed == '-') {
    typed_[start] == '-' ? typed_.erase(start, 1) : typed_.insert(start, "-");
  } else if (key.typed >= '0' && key.typed <= '9') {
    typed_ += key.typed;
  } else if (key.typed == '.' || key.typed == ',') {
    if (typed_.find('.', start) == std::string::npos) typed_ += '.';
  } else if (key.name == "Page Up" || key.name == "Page Down") {
    count(bench, key.name == "Page Up" ? 1 : -1);
  } else {
    take_key(bench, key);
  }
  show(bench);
  return true;
}

bool Gesture::wheel(Workbench& bench, int notches) {
  if (!count(bench, notches)) return false;
  show(bench);
  return true;
}

void Gesture::update(Workbench& bench) {
  if (snap_scene_.poll()) show_again(bench);
}

void Gesture::preview(Workbench& bench, const Invocation& invocation) {
  bench.preview.show({invocation});
}
void Gesture::commit(Workbench& bench, Invocation invocation) { bench.run(std::move(invocation)); }

std::string Gesture::endings(std::string_view escape) const {
  // Not in the message, which each preview replaces.
  return fmt::format("{}: done|Esc: {}|{}", dragging_ ? "Release" : "Enter or click", escape,
                     snap_scene_.error().empty() ? "Ctrl: no snapping"
                                                 : "Snapping failed: " + snap_scene_.error());
}

void Gesture::show(Workbench& bench) {
  std::optional<Invocation> wanted = invocation(bench);
  if (wanted == shown_) return;
  shown_ = std::move(wanted);
  bench.prompts.message = {};
  shown_ ? preview(bench, *shown_) : bench.preview.end();
}

void Gesture::show_again(Workbench& bench) {
  shown_.reset();
  show(bench);
}

void Gesture::finish(Workbench& bench) {
  show(bench);
  // The message says why. The gesture stays, for another amount.
  if (bench.preview.refused()) return;
  std::optional<Invocation> last = invocation(bench);
  bench.tools.end_gesture();
  if (last) commit(bench, std::move(*last));
}

}  // namespace ved
