#include "ved/workbench/workbench.hpp"

#include <algorithm>

#include "ved/editor/refusal.hpp"
#include "ved/model/skin.hpp"
#include "ved/workbench/file_flow.hpp"
#include "workbench/tools/pull_gesture.hpp"
#include "workbench/tools/transform_gesture.hpp"

namespace ved {
namespace {

bool needs_arguments(const Command& command) {
  return std::ranges::any_of(command.parameters, &Parameter::required);
}

}  // namespace

Workbench::Workbench(Settings initial, const Path& recovery_folder)
    : settings(std::move(initial)), recovery(recovery_folder) {
  settings.keymap.commands = &scripts.commands();
  replace_document(Document::empty());
}

void Workbench::run(Request request, Job::Action on_success) {
  job.then([this, request = std::move(request), on_success = std::move(on_success)]() mutable {
    const Command& command = *request.invocation.command;
    const Invocation* last = editor().adjustable();
    if (request.basis == Basis::before_last && (last == nullptr || last->command != &command))
      return;
    tools.end_gesture();
    prompts.message = {};
    command.in_window ? command.in_window(*this) : start_edit(std::move(request));
    if (on_success) job.then(std::move(on_success));
  });
}

void Workbench::start_edit(Request request) {
  const Command& command = *request.invocation.command;
  prompts.greeting = false;
  if (request.basis == Basis::present) playback.stop();
  if (request.basis == Basis::before_last && command.traits.pull) remember(request.invocation);
  if (command.traits.copying == Copying::pastes && request.basis == Basis::present)
    take_from_clipboard(request.invocation);
  if (command.revisit == Revisit::repeat && !editor().last_changes().empty()) {
    for (const Invocation& change : std::vector(editor().last_changes()))
      run({.invocation = change, .form_on_failure = request.form_on_failure});
    return;
  }
  if (std::optional<Evaluation> previewed = preview.take_ended(request))
    return take(std::move(*previewed), request.basis);
  Job::Work edit = [request, basis = basis_of(request, editor()), shown = stage.prepared()](
                       const Snapshot&, Progress& progress) mutable {
    return work_out(request, basis, std::move(shown), progress);
  };
  job.start(command.label, std::move(edit),
            [this, request = std::move(request)](const std::string&) {
              if (request.form_on_failure) open_form(request.invocation);
            });
}

Job::OnSuccess Workbench::work_out(const Request& request, const LazyWorkspace& basis,
                                   PreparedScene shown, Progress& progress) try {
  const Command& command = *request.invocation.command;
  Evaluation evaluation = command.revisit != Revisit::none
                              ? Evaluation{{request.invocation, basis()}}
                              : evaluate(basis(), request.invocation, request.at_limit, progress);
  evaluation.prepare(std::move(shown), progress);
  std::string copied;
  if (command.traits.copying == Copying::fills_clipboard)
    copied = encode_scene(evaluation.outcome.work.clipboard, "clipboard.ved", {}, &progress).bytes;
  progress.report(1);
  return [evaluation = std::move(evaluation), from = request.basis,
          copied = std::move(copied)](Workbench& bench) mutable {
    bench.take(std::move(evaluation), from);
    if (!copied.empty()) bench.share_copy(std::move(copied));
  };
} catch (const Refusal& error) {
  // Its cause is selected, and the job fails all the same.
  return [error](Workbench& bench) {
    bench.editor().run(error.pointer);
    fail("{}", error.what());
  };
}

void Workbench::take(Evaluation evaluation, Basis basis) {
  Outcome& outcome = evaluation.outcome;
  const Command& command = *outcome.invocation.command;
  const bool was_at_rest = work().moment.at_rest();
  prompts.tell(basis == Basis::present ? editor().accept(std::move(outcome))
                                       : editor().amend(std::move(outcome)));
  if (evaluation.prepared) views.show(std::move(*evaluation.prepared));
  if (command.traits.brings_model) views.fit(stage.scene_bounds());
  if (command.traits.stands) bring_into_view();
  if (command.traits.brings_model || command.traits.stands) viewfinder.follow();
  // The next click is for the new shape, unless it is to place one more.
  if (command.traits.stands && !selects(tools.kind()) && tools.kind() != ToolKind::cursor)
    tools.use(ToolKind::select);
  if (!work().moment.at_rest()) timeline_shown = true;
  take_up_figure_tool(was_at_rest && !work().moment.at_rest());
}

/// A new skeleton is there to be corrected, and a skeleton in a clip to be posed.
void Workbench::take_up_figure_tool(bool enters_clip) {
  const Invocation* last = editor().adjustable();
  if (last != nullptr && last->command->traits.makes_skeleton) {
    timeline_shown = true;
    tools.use(ToolKind::joints);
  } else if (enters_clip &&
             (tools.kind() == ToolKind::select || tools.kind() == ToolKind::joints) &&
             !joints_in(work().scene).empty()) {
    tools.use(ToolKind::pose);
  }
}

void Workbench::bring_into_view() {
  const Bounds box = stage.selection_bounds();
  const Camera camera = views.camera(ViewId::main);
  const Vec2 size(camera.size.width, camera.size.height);
  for (int corner = 0; corner < 8; ++corner) {
    const glm::bvec3 is_high((corner & 1) != 0, (corner & 2) != 0, (corner & 4) != 0);
    const auto pixel = camera.project(glm::mix(box.min, box.max, is_high));
    if (!pixel || *pixel != glm::clamp(*pixel, Vec2(0), size))
      return views.frame_all(stage.scene_bounds());
  }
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
        run({.invocation =
                 Invocation(invocation).with(invocation.command->parameters[0].name, path.string()),
             .form_on_failure = true});
      });
    }
    if (command.traits.copying == Copying::duplicates)
      return run(std::move(invocation), [this] { begin_transform(*this, {.holds_copy = true}); });
    if (command.traits.stands && command.parameters[0].type == ParameterType::text)
      return run(std::move(invocation), [this] { prompts.dialog_request = Dialog::last_command; });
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
  const Request request{.invocation = invocation, .form_on_failure = has_values};
  if (command.traits.doomed == nullptr) return run(request);
  job.start(command.label, [&command, request](const Snapshot& snapshot, Progress& progress) {
    const Mesh removed = command.traits.doomed(snapshot.work, completed(request.invocation).args);
    progress.report(0);
    return [request, asks = !removed.dots.empty()](Workbench& bench) {
      asks ? bench.open_form(request.invocation) : bench.run(request);
    };
  });
}

void Workbench::open_form(Invocation invocation) {
  tools.end_gesture();
  prompts.greeting = false;
  prompts.form = std::move(invocation);
}

void Workbench::choose_color(int index, bool colors_selection) {
  job.then([=, this] {
    const Invocation* last = editor().adjustable();
    if (colors_selection && last != nullptr && last->command->traits.stands)
      return adjust(Invocation(*last).with("color", index));
    run(Invocation(colors_selection ? "color" : "color.use").with("index", index));
  });
}

std::string Workbench::obstacle(const Command& command) const { return editor().obstacle(command); }

void Workbench::replace_document(Document next, PreparedScene prepared) {
  tools.end_gesture();
  preview.poll();
  viewfinder.leave();
  stage.retire_document();
  document = std::move(next);
  views.show(std::move(prepared));
  views.reset(stage.scene_bounds(), document.is_classic() ? Vec3(0) : showcase_angles);
  playback.forget();
  timeline_shown = !work().scene.clips.empty();
  remembered_.clear();
  footings.forget();
  scripts.stop_watching();
  tools.pins.clear();
  tools.set_cell_size({});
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
  if (work().moment.at_rest() && tools.kind() == ToolKind::pose) tools.use(ToolKind::select);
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
