#include "ved/workbench/workbench.hpp"

#include <algorithm>

#include "ved/editor/refusal.hpp"
#include "ved/workbench/file_flow.hpp"
#include "ved/workbench/grid.hpp"
#include "workbench/tools/pull_gesture.hpp"

namespace ved {
namespace {

/// With more polygons than this, an edit may take long enough to need a progress bar.
constexpr std::size_t large_model = 20'000;

/// A count of segments or levels can make a large model of a small one.
bool has_large_count(const Invocation& invocation) {
  return std::any_of(
      invocation.args.values.begin(), invocation.args.values.end(), [](const auto& argument) {
        const int* count = std::get_if<int>(&argument.second);
        return count != nullptr &&
               *count > (argument.first == "levels" || argument.first == "subdivisions" ? 3 : 200);
      });
}

bool needs_arguments(const Command& command) {
  return std::ranges::any_of(command.parameters, &Parameter::required);
}

}  // namespace

Workbench::Workbench(Settings initial, const Path& recovery_folder)
    : settings(std::move(initial)), recovery(recovery_folder) {
  replace_document(Document::empty());
}

bool Workbench::run(Invocation invocation) { return run(std::move(invocation), OnRefusal::tell); }

bool Workbench::run(Invocation invocation, OnRefusal refusal) {
  if (job.busy()) return false;
  tools.end_gesture();
  prompts.message = {};
  return prompts.attempt([&] {
    const Command& command = *invocation.command;
    if (command.in_window) return command.in_window(*this);
    prompts.greeting = false;
    playback.stop();
    if (command.manner.copying == Copying::pastes) take_from_clipboard(invocation);
    const bool repeats = command.manner.repeats_last && !editor().last_changes().empty();
    run_edits(repeats ? editor().last_changes() : std::vector{std::move(invocation)}, refusal);
  });
}

bool Workbench::may_be_slow(const Invocation& invocation) const {
  const Command& command = *invocation.command;
  if (command.manner.brings_model) return true;
  // Tools follow those outside the menus with further commands, so they must be done at once.
  if (!command.edit || (command.menu.empty() && !command.manner.may_be_slow)) return false;
  return work().scene.counts().polygons > large_model || has_large_count(invocation);
}

void Workbench::run_edits(std::vector<Invocation> invocations, OnRefusal refusal) {
  if (may_be_slow(invocations.back()))
    return start_edit_job(work(), std::move(invocations), &Editor::accept, refusal);
  for (const Invocation& invocation : invocations) {
    try {
      after_edit(*invocation.command, editor().run(invocation));
    } catch (const Refusal&) {
      throw;
    } catch (const Error&) {
      if (refusal == OnRefusal::open_form) open_form(invocation);
      throw;
    }
  }
}

void Workbench::adjust(const Invocation& changed) {
  const Invocation* last = editor().adjustable();
  if (job.busy() || last == nullptr || last->command != changed.command) return;
  if (changed.command->manner.pull) remember(changed);
  if (may_be_slow(changed))
    return start_edit_job(editor().before_last(), {changed}, &Editor::amend, OnRefusal::tell);
  prompts.attempt([&] { prompts.tell(editor().adjust(changed.args)); });
}

void Workbench::start_edit_job(const Workspace& before, std::vector<Invocation> invocations,
                               Notes (Editor::*take)(Outcome), OnRefusal refusal) {
  const std::string label = invocations.back().command->label;
  job.start(label, [=, this](Progress& progress) -> Job::Finish {
    const auto outcomes = std::make_shared<std::vector<Outcome>>();
    try {
      for (const Invocation& invocation : invocations)
        outcomes->push_back(
            evaluate(outcomes->empty() ? before : outcomes->back().work, invocation, &progress));
    } catch (const Canceled&) {
      throw;
    } catch (const Refusal& error) {
      return [this, error] {
        editor().run(error.pointer);
        fail("{}", error.what());
      };
    } catch (const Error&) {
      return [=, this, error = std::current_exception()] {
        if (refusal == OnRefusal::open_form) open_form(invocations.back());
        std::rethrow_exception(error);
      };
    }
    progress.report(1);
    return [this, outcomes, take] {
      for (Outcome& outcome : *outcomes) {
        const Command& command = *outcome.invocation.command;
        after_edit(command, (editor().*take)(std::move(outcome)));
      }
    };
  });
}

void Workbench::after_edit(const Command& command, const Notes& notes) {
  prompts.tell(notes);
  if (command.manner.brings_model) views.fit(stage.scene_bounds());
  if (!work().moment.at_rest()) timeline_shown = true;
  if (command.manner.copying == Copying::fills_clipboard) {
    copied_text_ = encode_scene(work().clipboard, "clipboard.ved").bytes;
    clipboard.write(copied_text_);
  }
}

/// What came from elsewhere goes into the command, so that the log can make the document again.
void Workbench::take_from_clipboard(Invocation& paste) const {
  std::string text = clipboard.read();
  const bool is_model = text.substr(0, 40).find(R"("format": "ved")") != std::string::npos;
  if (is_model && text != copied_text_) paste.args.values.try_emplace("model", std::move(text));
}

void Workbench::preview(const Invocation& invocation) {
  const auto doomed = invocation.command->manner.doomed;
  prompts.doomed = {};
  prompts.tell(editor().preview(invocation));
  if (doomed != nullptr) prompts.doomed = doomed(work(), completed(invocation).args);
}

Invocation Workbench::opening(const Command& command) const {
  Invocation invocation(command);
  if (remembered_.contains(&command)) invocation.args = remembered_.at(&command);
  for (const Parameter& parameter : command.parameters) {
    if (parameter.suggest != nullptr)
      invocation.args.values[parameter.name] = parameter.suggest(work());
    if (parameter.type != ParameterType::length || !parameter.fallback) continue;
    const double fitted = *parse_number(*parameter.fallback) * views.grid_step / grid_step_for({});
    invocation.args.values.try_emplace(parameter.name,
                                       std::clamp(fitted, parameter.min, parameter.max));
  }
  return invocation;
}

void Workbench::remember(const Invocation& invocation) {
  Arguments& kept = remembered_[invocation.command] = invocation.args;
  // An option that was added for one selection would be a surprise on the next.
  for (const Parameter& parameter : invocation.command->parameters) {
    if (parameter.optional) kept.values.erase(parameter.name);
  }
}

void Workbench::start(const Command& command) {
  if (job.busy()) return;
  if (const std::string reason = obstacle(command); !reason.empty()) {
    prompts.message = {fmt::format("{}: {}", command.label, reason), true};
    return;
  }
  if (command.manner.pull) return begin_pull(*this, command);
  prompts.attempt([&] {
    Invocation invocation = opening(command);
    if (needs_arguments(command) && command.parameters[0].type == ParameterType::path) {
      return choose_argument(*this, command.parameters[0], [this, invocation](const Path& path) {
        run(Invocation(invocation).with(invocation.command->parameters[0].name, path.string()),
            OnRefusal::open_form);
      });
    }
    const auto doomed = command.manner.doomed;
    if (needs_arguments(command) ||
        (doomed != nullptr && !doomed(work(), completed(invocation).args).dots.empty())) {
      prompts.message = {};
      return open_form(std::move(invocation));
    }
    const bool has_values = std::ranges::any_of(command.parameters, [](const Parameter& parameter) {
      return parameter.fallback.has_value();
    });
    run(std::move(invocation), has_values ? OnRefusal::open_form : OnRefusal::tell);
  });
}

void Workbench::open_form(Invocation invocation) {
  tools.end_gesture();
  prompts.greeting = false;
  prompts.form = std::move(invocation);
}

std::string Workbench::obstacle(const Command& command) const {
  if (command.revisit_obstacle) return command.revisit_obstacle(editor());
  return command.obstacle ? command.obstacle(work()) : "";
}

void Workbench::replace_document(Document next, PreparedScene prepared) {
  tools.end_gesture();
  stage.retire_document();
  document = std::move(next);
  views.show(std::move(prepared));
  views.reset(stage.scene_bounds(), document.is_classic() ? Vec3(0) : showcase_angles);
  playback.forget();
  timeline_shown = !work().scene.clips.empty();
  remembered_.clear();
  copied_text_.clear();
  tools.use(ToolKind::select);
  prompts.form.reset();
  prompts.greeting = false;
}

void Workbench::update(double seconds) {
  // A drag is measured against the view that it began in.
  if (views.spin.running() && !tools.in_gesture()) views.spin.advance(seconds);
  if (!options().four_views) views.active = ViewId::main;
  job.poll();
  playback.advance(seconds);
  // These tools work on the rest shape.
  if (!work().moment.at_rest() && needs_rest(tools.kind())) tools.use(ToolKind::select);
  keep_recovery_current();
}

void Workbench::keep_recovery_current() {
  const auto wanted = document.modified() && !prompts.quitting
                          ? std::optional(stage.scene_version())
                          : std::nullopt;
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

}  // namespace ved
