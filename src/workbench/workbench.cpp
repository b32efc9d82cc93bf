#include "ved/workbench/workbench.hpp"

#include <algorithm>

#include "ved/editor/refusal.hpp"
#include "ved/workbench/file_flow.hpp"
#include "ved/workbench/grid.hpp"
#include "workbench/tools/pull_gesture.hpp"

namespace ved {
namespace {

bool needs_arguments(const Command& command) {
  return std::ranges::any_of(command.parameters, &Parameter::required);
}

}  // namespace

Workbench::Workbench(Settings initial, const Path& recovery_folder)
    : settings(std::move(initial)), recovery(recovery_folder) {
  replace_document(Document::empty());
}

bool Workbench::run(Request request, OnRefusal refusal) {
  if (job.busy()) {
    job.then([this, request = std::move(request), refusal] { run(request, refusal); });
    return true;
  }
  const Command& command = *request.invocation.command;
  const Invocation* last = editor().adjustable();
  if (request.basis == Basis::before_last && (last == nullptr || last->command != &command))
    return false;
  tools.end_gesture();
  prompts.message = {};
  if (command.in_window) return prompts.attempt([&] { command.in_window(*this); });
  bool started = false;
  prompts.attempt([&] { started = start_edit(std::move(request), refusal); });
  return started;
}

bool Workbench::start_edit(Request request, OnRefusal refusal) {
  const Command& command = *request.invocation.command;
  prompts.greeting = false;
  if (request.basis == Basis::present) playback.stop();
  if (request.basis == Basis::before_last && command.traits.pull) remember(request.invocation);
  if (command.traits.copying == Copying::pastes && request.basis == Basis::present)
    take_from_clipboard(request.invocation);
  if (command.revisit == Revisit::repeat && !editor().last_changes().empty()) {
    const std::vector<Invocation> changes = editor().last_changes();
    return std::ranges::all_of(changes,
                               [&](const Invocation& change) { return run({change}, refusal); });
  }
  if (std::optional<Evaluation> previewed = preview.take_ended(request)) {
    take(std::move(*previewed), request.basis);
    return true;
  }
  return job.start(command.label,
                   [this, request = std::move(request), refusal,
                    shown = stage.prepared()](Progress& progress) mutable -> Job::Finish {
                     try {
                       return work_out(request, std::move(shown), progress);
                     } catch (const Canceled&) {
                       throw;
                     } catch (const Refusal& error) {
                       return [this, error] {
                         editor().run(error.pointer);
                         fail("{}", error.what());
                       };
                     } catch (const Error&) {
                       return [this, request, refusal, error = std::current_exception()] {
                         if (refusal == OnRefusal::open_form) open_form(request.invocation);
                         std::rethrow_exception(error);
                       };
                     }
                   });
}

/// On the job's thread. The editor holds still while a job is under way.
Job::Finish Workbench::work_out(const Request& request, PreparedScene shown, Progress& progress) {
  const Command& command = *request.invocation.command;
  const Basis basis = request.basis;
  Evaluation evaluation = command.revisit != Revisit::none
                              ? Evaluation{editor().work_out(request.invocation, &progress)}
                              : evaluate(basis == Basis::present ? work() : editor().before_last(),
                                         request.invocation, request.at_limit, progress);
  evaluation.prepare(std::move(shown), progress);
  std::string copied;
  if (command.traits.copying == Copying::fills_clipboard)
    copied = encode_scene(evaluation.outcome.work.clipboard, "clipboard.ved", {}, &progress).bytes;
  progress.report(1);
  return [this, evaluation = std::move(evaluation), basis, copied = std::move(copied)]() mutable {
    take(std::move(evaluation), basis);
    if (!copied.empty()) share_copy(std::move(copied));
  };
}

void Workbench::take(Evaluation evaluation, Basis basis) {
  Outcome& outcome = evaluation.outcome;
  const Command& command = *outcome.invocation.command;
  prompts.tell(basis == Basis::present ? editor().accept(std::move(outcome))
                                       : editor().amend(std::move(outcome)));
  if (evaluation.prepared) views.show(std::move(*evaluation.prepared));
  if (command.traits.brings_model) views.fit(stage.scene_bounds());
  if (!work().moment.at_rest()) timeline_shown = true;
}

void Workbench::share_copy(std::string text) {
  try {
    clipboard.write(text);
    copied_text_ = std::move(text);
  } catch (const Error& error) {
    prompts.tell(
        {fmt::format("the copy can be pasted only into this document, because {}", error.what())});
  }
}

/// What came from elsewhere goes into the command, so that the log can make the document again.
void Workbench::take_from_clipboard(Invocation& paste) const {
  std::string text = clipboard.read();
  const bool is_model = text.substr(0, 40).find(R"("format": "ved")") != std::string::npos;
  if (is_model && text != copied_text_) paste.args.values.try_emplace("model", std::move(text));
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
  if (job.busy()) return job.then([this, &command] { start(command); });
  if (const std::string reason = obstacle(command); !reason.empty()) {
    prompts.message = {fmt::format("{}: {}", command.label, reason), true};
    return;
  }
  if (command.traits.pull) return begin_pull(*this, command);
  prompts.attempt([&] {
    Invocation invocation = opening(command);
    if (needs_arguments(command) && command.parameters[0].type == ParameterType::path) {
      return choose_argument(*this, command.parameters[0], [this, invocation](const Path& path) {
        run({Invocation(invocation).with(invocation.command->parameters[0].name, path.string())},
            OnRefusal::open_form);
      });
    }
    if (!needs_arguments(command)) return start_unless_doomed(invocation);
    prompts.message = {};
    open_form(std::move(invocation));
  });
}

void Workbench::start_unless_doomed(const Invocation& invocation) {
  const Command& command = *invocation.command;
  const bool has_values = std::ranges::any_of(command.parameters, [](const Parameter& parameter) {
    return parameter.fallback.has_value();
  });
  const auto go_ahead = [=, this] {
    run({invocation}, has_values ? OnRefusal::open_form : OnRefusal::tell);
  };
  if (command.traits.doomed == nullptr) return go_ahead();
  job.start(command.label, [=, this, before = work()](Progress& progress) -> Job::Finish {
    const Mesh doomed = invocation.command->traits.doomed(before, completed(invocation).args);
    progress.report(0);
    if (doomed.dots.empty()) return go_ahead;
    return [=, this] { open_form(invocation); };
  });
}

void Workbench::open_form(Invocation invocation) {
  tools.end_gesture();
  prompts.greeting = false;
  prompts.form = std::move(invocation);
}

std::string Workbench::obstacle(const Command& command) const { return editor().obstacle(command); }

void Workbench::replace_document(Document next, PreparedScene prepared) {
  tools.end_gesture();
  preview.poll();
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
  preview.poll();
  stage.poll();
  tools.update();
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
