#include "ved/editor/workbench.hpp"

#include <algorithm>

#include "ved/editor/grid.hpp"

namespace ved {
namespace {

/// With more polygons than this, an edit may take long enough to need a progress bar.
constexpr std::size_t large_model = 20'000;

/// Work that ends within this time never shows its progress.
constexpr std::chrono::milliseconds patience{200};

/// A count of segments or levels can make a large model of a small one.
bool has_large_count(const Invocation& invocation) {
  return std::any_of(
      invocation.args.values.begin(), invocation.args.values.end(), [](const auto& argument) {
        const int* count = std::get_if<int>(&argument.second);
        return count != nullptr &&
               *count > (argument.first == "levels" || argument.first == "subdivisions" ? 3 : 200);
      });
}

}  // namespace

Workbench::Workbench(Settings initial, const Path& recovery_folder)
    : settings(std::move(initial)), recovery(recovery_folder), tool_(make_tool(tool_kind_)) {}

bool Workbench::attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    message = {describe(error), true};
    return false;
  }
}

void Workbench::tell(const Notes& notes) {
  message = {};
  for (const std::string& note : notes) message.text += (message.text.empty() ? "" : "; ") + note;
}

bool Workbench::run(Invocation invocation) {
  if (job_.busy()) return false;
  end_gesture();
  message = {};
  return attempt([&] {
    const Command& command = *invocation.command;
    if (command.in_window) return command.in_window(*this);
    greeting = false;
    run_edit(std::move(invocation));
  });
}

bool Workbench::may_be_slow(const Invocation& invocation) const {
  const Command& command = *invocation.command;
  if (command.id == "import") return true;
  // Tools follow those outside the menus with further commands, so they must be done at once.
  if (!command.edit || (command.menu.empty() && command.id != "fix")) return false;
  return work().scene.counts().polygons > large_model || has_large_count(invocation);
}

void Workbench::run_edit(Invocation invocation) {
  if (invocation.command->id == "repeat") invocation = editor().last_change().value_or(invocation);
  if (may_be_slow(invocation)) return start_edit_job(work(), invocation, &Editor::accept);
  tell(editor().run(std::move(invocation)));
}

void Workbench::adjust(const Invocation& changed) {
  const Invocation* last = editor().adjustable();
  if (job_.busy() || last == nullptr || last->command != changed.command) return;
  if (may_be_slow(changed)) return start_edit_job(editor().before_last(), changed, &Editor::amend);
  attempt([&] { tell(editor().adjust(changed.args)); });
}

void Workbench::start_edit_job(const Workspace& before, const Invocation& invocation,
                               Notes (Editor::*take)(Outcome)) {
  start_job(invocation.command->label,
            [this, before, invocation, take](Progress& progress) -> Finish {
              auto outcome = std::make_shared<Outcome>(evaluate(before, invocation, &progress));
              progress.report(1);
              return [this, outcome, take, imports = invocation.command->id == "import"] {
                tell((editor().*take)(std::move(*outcome)));
                if (imports) views.fit(scene_bounds());
              };
            });
}

void Workbench::start(const Command& command) {
  if (const std::string reason = obstacle(command); !reason.empty()) {
    message = {fmt::format("{}: {}", command.label, reason), true};
    return;
  }
  Invocation invocation(command.id);
  for (const Parameter& parameter : command.parameters) {
    if (parameter.suggest != nullptr)
      invocation.args.values[parameter.name] = parameter.suggest(work());
    if (parameter.type != ParameterType::length || !parameter.fallback) continue;
    const double fitted = *parse_number(*parameter.fallback) * views.grid_step / grid_step_for({});
    invocation.args.values[parameter.name] = std::clamp(fitted, parameter.min, parameter.max);
  }
  if (std::any_of(command.parameters.begin(), command.parameters.end(),
                  std::mem_fn(&Parameter::required))) {
    end_gesture();
    greeting = false;
    form = std::move(invocation);
  } else {
    run(std::move(invocation));
  }
}

std::string Workbench::obstacle(const Command& command) const {
  if (command.revisit_obstacle) return command.revisit_obstacle(editor());
  return command.obstacle ? command.obstacle(work()) : "";
}

void Workbench::replace_document(Document next, PreparedScene prepared) {
  end_gesture();
  versions_before_ = version() + 1;
  document = std::move(next);
  views.show(std::move(prepared));
  views.reset(scene_bounds());
  use_tool(ToolKind::select);
  form.reset();
  greeting = false;
}

void Workbench::start_job(std::string label, Task<Finish>::Work work) {
  job_label_ = std::move(label);
  job_.start(std::move(work));
  job_.wait(patience);
  update(0);
}

void Workbench::update(double seconds) {
  // A drag is measured against the view that it began in.
  if (views.spin.running() && !gesture_) views.spin.advance(seconds);
  if (!options().four_views) views.active = ViewId::main;
  if (job_.poll()) {
    message = {job_.error.empty() && !job_.result ? "canceled" : job_.error, !job_.error.empty()};
    if (job_.result) attempt(*std::exchange(job_.result, std::nullopt));
  }
  keep_recovery_current();
}

void Workbench::keep_recovery_current() {
  const auto wanted =
      document.modified() && !quitting ? std::optional(scene_version()) : std::nullopt;
  if (wanted == kept_version_) return;
  kept_version_ = wanted;
  if (wanted) {
    recovery.keep(work().scene, document.path ? std::optional(Origin{*document.path, document.stamp,
                                                                     document.holds_whole_file})
                                              : std::nullopt);
  } else {
    recovery.discard();
  }
}

void Workbench::with_tool(const std::function<void(Tool&)>& action) {
  if (job_.busy()) return;
  // The action may end the gesture or change the tool.
  const std::shared_ptr<Tool> held = gesture_ ? gesture_ : tool_;
  attempt([&] { action(*held); });
}

void Workbench::key(const KeyPress& key) {
  with_tool([&](Tool& tool) {
    if (tool.key(*this, key)) return;
    if (const Command* command = settings.keymap.command_for(key.chord())) start(*command);
  });
}

void Workbench::press(const Pointer& at) {
  pointer_ = at;
  views.active = at.view;
  message = {};
  with_tool([&](Tool& tool) { tool.press(*this, at); });
}

void Workbench::move(const Pointer& at) {
  if (pointer_ == at) return;
  pointer_ = at;
  if (!gesture_) views.active = at.view;
  with_tool([&](Tool& tool) { tool.move(*this, at); });
}

void Workbench::release(const Pointer& at) {
  with_tool([&](Tool& tool) { tool.release(*this, at); });
}

void Workbench::use_tool(ToolKind kind) {
  end_gesture();
  tool_kind_ = kind;
  tool_ = make_tool(kind);
}

void Workbench::end_gesture() {
  if (gesture_ || &editor().shown() != &work()) editor().end_preview();
  gesture_.reset();
}

const Bounds& Workbench::selection_bounds() {
  const Workspace& shown = editor().shown();
  if (selection_bounds_.first != version())
    selection_bounds_ = {version(), selected_bounds(shown.scene, shown.selection)};
  return selection_bounds_.second;
}

Vec3 Workbench::pivot_point() {
  if (pivot == Pivot::cursor) return work().cursor;
  return pivot == Pivot::origin ? Vec3(0) : selection_bounds().center();
}

}  // namespace ved
