#include "ved/editor/editor.hpp"

#include <algorithm>

#include "editor/edits/animation/in_clip.hpp"
#include "editor/edits/animation/rigs.hpp"
#include "editor/edits/animation/scene_keys.hpp"
#include "editor/edits/animation/skins.hpp"
#include "editor/edits/document/paint.hpp"
#include "editor/edits/objects/scopes.hpp"
#include "ved/editor/refusal.hpp"
#include "ved/editor/script.hpp"
#include "ved/model/animation_checks.hpp"
#include "ved/model/instances.hpp"

namespace ved {
namespace {

/// A new object gets a key, and so does a copy, which comes with its original's.
void give_keys(const Scene& before, Workspace& work) {
  for (const auto [id, source] : changed_objects(before.objects, work.scene.objects)) {
    if (!source.valid()) work.scene.objects[id].key = ObjectKey(work.keys_given++);
  }
}

/// The last line of defense: whatever a command did, the document must save and reopen.
void validate_changes(const Scene& before, Workspace& work) try {
  const Scene& after = work.scene;
  if (after.objects.size() > max_objects)
    fail("a document holds at most {}", counted(max_objects, "object"));
  require_within_limits(work.census.counts(after.objects));
  const Mesh none;
  for (const auto [id, source] : changed_objects(before.objects, after.objects))
    validate(after.objects[id].mesh, source.valid() ? before.objects[source].mesh : none);
  validate_animation(after, before, work.animation_bounds);
  if (work.census.has_instances(after.objects) && after.objects != before.objects)
    validate_instances(after);
} catch (const Inconsistent& fault) {
  throw BrokenInvariant(
      fmt::format("a fault in ved made a broken model, so nothing was changed: {}", fault.what()));
}

}  // namespace

Outcome evaluate(const Workspace& work, Invocation invocation, Progress* progress) {
  const Command& command = *invocation.command;
  if (!command.edit) fail("{} works only in the window", command.id);
  Outcome outcome{completed(std::move(invocation)), work};
  if (command.obstacle) {
    if (const std::string reason = command.obstacle(work); !reason.empty()) throw Error(reason);
  }
  Edit edit{outcome.work, outcome.invocation.args, outcome.notes, progress};
  if (command.traits.is_script) {
    command.edit(edit);
    return outcome;
  }
  edits::edit_in_scope(command.traits.scope, edit, [&] {
    if (work.moment.at_rest()) return edits::edit_with_paint(command, edit);
    edits::edit_in_clip(command, edit);
  });
  stop_if_canceled(progress);
  give_keys(work.scene, outcome.work);
  if (!outcome.work.scene.clips.empty())
    edits::mend_shapes(work.scene, outcome.work.scene, progress);
  edits::mend_color_keys(work.scene, outcome.work.scene, outcome.notes);
  edits::mend_skins(work.scene, outcome.work.scene);
  outcome.work.scene.objects.seal();
  validate_changes(work.scene, outcome.work);
  return outcome;
}

Editor::Editor(Scene scene) {
  work_.scene = std::move(scene);
  give_keys({}, work_);
  work_.scene.objects.seal();
  if (!work_.scene.objects.empty()) work_.active = ObjectId(0);
}

void Editor::set_folder(const Path& folder) {
  work_.folder = folder;
  if (before_last_) before_last_->work.folder = folder;
}

Outcome Editor::work_out(Invocation invocation, Progress* progress) const {
  const Revisit revisit = invocation.command->revisit;
  if (revisit == Revisit::none) return evaluate(work_, std::move(invocation), progress);
  if (const std::string reason = obstacle(*invocation.command); !reason.empty())
    throw Error(reason);
  if (revisit == Revisit::repeat) return evaluate(work_, last_changes_.back(), progress);
  return {std::move(invocation), history_.beyond(revisit, work_)()};
}

std::string Editor::obstacle(const Command& command) const {
  switch (command.revisit) {
    case Revisit::undo:
      return history_.done() == 0 ? "nothing to undo" : "";
    case Revisit::redo:
      return history_.done() == history_.size() ? "nothing to redo" : "";
    case Revisit::repeat:
      return last_changes_.empty() ? "nothing to repeat" : "";
    default:
      return command.obstacle ? command.obstacle(work_) : "";
  }
}

Notes Editor::run(Invocation invocation, Progress* progress) {
  try {
    return accept(work_out(std::move(invocation), progress));
  } catch (const Refusal& refusal) {
    accept(evaluate(work_, refusal.pointer));
    throw;
  }
}

Notes Editor::run(std::string_view line) {
  auto invocation = parse_command(line);
  return invocation ? run(std::move(*invocation)) : Notes();
}

Notes Editor::accept(Outcome outcome) {
  ++version_;
  const Command& command = *outcome.invocation.command;
  std::optional<Before> before;
  if (command.revisit != Revisit::none) {
    history_.cross(command.revisit, work_, outcome.work);
    holds_copy_ = false;
  } else if (outcome.work.scene == work_.scene) {
    before = {work_, history_.revision(), last_changes_, holds_copy_};
    outcome.work.scene = work_.scene;  // Equal copies would make every cache compare them.
    holds_copy_ = holds_copy_ && outcome.work.selection == work_.selection;
  } else {
    const Revision revision = history_.revision();
    history_.record(command.label, work_, outcome.work);
    before = {std::move(work_), revision, last_changes_, holds_copy_};
    note_change(outcome.invocation);
  }
  before_last_ = std::move(before);
  work_ = std::move(outcome.work);
  log_.push_back(std::move(outcome.invocation));
  return std::move(outcome.notes);
}

void Editor::note_change(const Invocation& invocation) {
  const Copying copying = invocation.command->traits.copying;
  const bool goes_on = holds_copy_ && copying == Copying::places;
  if (!goes_on) last_changes_.clear();
  last_changes_.push_back(invocation);
  holds_copy_ = goes_on || copying == Copying::duplicates;
}

void Editor::shelve_before_last() {
  if (!before_last_ || before_last_->revision == history_.revision()) return;
  before_last_->work.scene = {};
  before_last_->is_shelved = true;
}

LazyWorkspace Editor::lazy_before_last() const {
  const Before& before = before_last_.value();
  return [work = before.work,
          undone = before.is_shelved ? history_.beyond(Revisit::undo, work_) : nullptr] {
    Workspace whole = work;
    if (undone) whole.scene = undone().scene;
    return whole;
  };
}

Notes Editor::amend(Outcome outcome) {
  work_ = before_last();
  if (history_.revision() != before_last_->revision) history_.retract();
  last_changes_ = std::move(before_last_->last_changes);
  holds_copy_ = before_last_->holds_copy;
  log_.pop_back();
  return accept(std::move(outcome));
}

void Editor::restart_from(Scene scene, std::string label) {
  Workspace next{.scene = std::move(scene),
                 .selection = {work_.selection.mode},
                 .cursor = work_.cursor,
                 .color = work_.color,
                 .keys_given = work_.keys_given,
                 .folder = work_.folder};
  give_keys({}, next);
  next.scene.objects.seal();
  if (!next.scene.objects.empty()) next.active = ObjectId(0);
  history_.record(std::move(label), work_, next);
  work_ = std::move(next);
  log_ = {Invocation("select.mode")
              .with("to", std::string(name_of(select_mode_names, work_.selection.mode))),
          Invocation("cursor").with("at", work_.cursor),
          Invocation("color.use").with("index", static_cast<int>(work_.color))};
  before_last_.reset();
  holds_copy_ = false;
  ++version_;
}

void Editor::forget_log() {
  log_.clear();
  before_last_.reset();
}

void Editor::undo() { run(Invocation("undo")); }
void Editor::redo() { run(Invocation("redo")); }

}  // namespace ved
