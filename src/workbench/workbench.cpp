#include "ved/workbench/workbench.hpp"

#include <algorithm>

#include "ved/workbench/grid.hpp"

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

}  // namespace

Workbench::Workbench(Settings initial, const Path& recovery_folder)
    : settings(std::move(initial)), recovery(recovery_folder) {}

bool Workbench::run(Invocation invocation) {
  if (job.busy()) return false;
  tools.end_gesture();
  prompts.message = {};
  return prompts.attempt([&] {
    const Command& command = *invocation.command;
    if (command.in_window) return command.in_window(*this);
    prompts.greeting = false;
    run_edit(std::move(invocation));
  });
}

bool Workbench::may_be_slow(const Invocation& invocation) const {
  const Command& command = *invocation.command;
  if (command.manner.brings_model) return true;
  // Tools follow those outside the menus with further commands, so they must be done at once.
  if (!command.edit || (command.menu.empty() && !command.manner.may_be_slow)) return false;
  return work().scene.counts().polygons > large_model || has_large_count(invocation);
}

void Workbench::run_edit(Invocation invocation) {
  if (invocation.command->manner.repeats_last)
    invocation = editor().last_change().value_or(invocation);
  if (may_be_slow(invocation)) return start_edit_job(work(), invocation, &Editor::accept);
  prompts.tell(editor().run(std::move(invocation)));
}

void Workbench::adjust(const Invocation& changed) {
  const Invocation* last = editor().adjustable();
  if (job.busy() || last == nullptr || last->command != changed.command) return;
  if (may_be_slow(changed)) return start_edit_job(editor().before_last(), changed, &Editor::amend);
  prompts.attempt([&] { prompts.tell(editor().adjust(changed.args)); });
}

void Workbench::start_edit_job(const Workspace& before, const Invocation& invocation,
                               Notes (Editor::*take)(Outcome)) {
  job.start(invocation.command->label,
            [this, before, invocation, take](Progress& progress) -> Job::Finish {
              auto outcome = std::make_shared<Outcome>(evaluate(before, invocation, &progress));
              progress.report(1);
              return [this, outcome, take, imports = invocation.command->manner.brings_model] {
                prompts.tell((editor().*take)(std::move(*outcome)));
                if (imports) views.fit(stage.scene_bounds());
              };
            });
}

void Workbench::start(const Command& command) {
  if (const std::string reason = obstacle(command); !reason.empty()) {
    prompts.message = {fmt::format("{}: {}", command.label, reason), true};
    return;
  }
  Invocation invocation(command);
  for (const Parameter& parameter : command.parameters) {
    if (parameter.suggest != nullptr)
      invocation.args.values[parameter.name] = parameter.suggest(work());
    if (parameter.type != ParameterType::length || !parameter.fallback) continue;
    const double fitted = *parse_number(*parameter.fallback) * views.grid_step / grid_step_for({});
    invocation.args.values[parameter.name] = std::clamp(fitted, parameter.min, parameter.max);
  }
  if (std::any_of(command.parameters.begin(), command.parameters.end(),
                  std::mem_fn(&Parameter::required))) {
    tools.end_gesture();
    prompts.greeting = false;
    prompts.form = std::move(invocation);
  } else {
    run(std::move(invocation));
  }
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
  views.reset(stage.scene_bounds());
  tools.use(ToolKind::select);
  prompts.form.reset();
  prompts.greeting = false;
}

void Workbench::update(double seconds) {
  // A drag is measured against the view that it began in.
  if (views.spin.running() && !tools.in_gesture()) views.spin.advance(seconds);
  if (!options().four_views) views.active = ViewId::main;
  job.poll();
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
