#include "ved/editor/editor.hpp"

#include <algorithm>

#include "editor/edits/in_clip.hpp"
#include "editor/edits/rigs.hpp"
#include "ved/editor/refusal.hpp"
#include "ved/editor/script.hpp"
#include "ved/model/animation_checks.hpp"

namespace ved {
namespace {

bool changes_within_limits(const SharedArray<Vec3>& before, const SharedArray<Vec3>& after) {
  for (std::size_t page = 0; page < after.page_count(); ++page) {
    if (!after.same_page(before, page) && !std::ranges::all_of(after.page(page), within_limits))
      return false;
  }
  return true;
}

/// A new object gets a key, and so does a copy, which comes with its original's.
void give_keys(const Scene& before, Workspace& work) {
  const std::vector<ObjectId> sources = predecessors(before, work.scene);
  for (const ObjectId id : work.scene.object_ids()) {
    if (!sources[id].valid()) work.scene.objects[id].key = ObjectKey(work.keys_given++);
  }
}

/// The last line of defense: whatever a command did, the document must save and reopen.
void validate_changes(const Scene& before, const Scene& after) {
  require_within_limits(after.counts());
  if (after.objects.size() > max_objects)
    fail("a document holds at most {}", counted(max_objects, "object"));
  const Mesh none;
  const std::vector<ObjectId> sources = predecessors(before, after);
  for (const ObjectId id : after.object_ids()) {
    const Mesh& mesh = after.objects[id].mesh;
    const Mesh& old = sources[id].valid() ? before.objects[sources[id]].mesh : none;
    const bool same_polygons =
        mesh.starts.same_as(old.starts) && mesh.corners.same_as(old.corners) &&
        mesh.polygon_count() == old.polygon_count() && mesh.dot_count() >= old.dot_count();
    if (!same_polygons || !changes_within_limits(old.dots, mesh.dots)) validate(mesh);
  }
  validate_animation(after, before);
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
  if (work.moment.at_rest()) {
    command.edit(edit);
  } else {
    edits::edit_in_clip(command, edit);
  }
  give_keys(work.scene, outcome.work);
  if (!outcome.work.scene.clips.empty()) edits::mend_shapes(work.scene, outcome.work.scene);
  validate_changes(work.scene, outcome.work.scene);
  return outcome;
}

Editor::Editor(Scene scene) : work_{.scene = std::move(scene)} {
  give_keys({}, work_);
  if (!work_.scene.objects.empty()) work_.active = ObjectId(0);
}

void Editor::set_folder(const Path& folder) {
  work_.folder = folder;
  if (before_last_) before_last_->work.folder = folder;
}

Notes Editor::run(Invocation invocation, Progress* progress) {
  end_preview();
  if (invocation.command->revisit) {
    invocation.command->revisit(*this);
    return {};
  }
  try {
    return accept(evaluate(work_, std::move(invocation), progress));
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
  end_preview();
  Before before{work_, history_.revision(), last_changes_, holds_copy_};
  if (outcome.work.scene == work_.scene) {
    outcome.work.scene = work_.scene;  // Equal copies would make every cache compare them.
    holds_copy_ = holds_copy_ && outcome.work.selection == work_.selection;
  } else {
    history_.record(outcome.invocation.command->label, work_, outcome.work);
    note_change(outcome.invocation);
  }
  before_last_ = std::move(before);
  work_ = std::move(outcome.work);
  log_.push_back(std::move(outcome.invocation));
  return std::move(outcome.notes);
}

void Editor::note_change(const Invocation& invocation) {
  const Copying copying = invocation.command->manner.copying;
  const bool goes_on = holds_copy_ && copying == Copying::places;
  if (!goes_on) last_changes_.clear();
  last_changes_.push_back(invocation);
  holds_copy_ = goes_on || copying == Copying::duplicates;
}

Notes Editor::preview(Invocation invocation) { return preview_from(work_, std::move(invocation)); }

Notes Editor::preview_adjustment(Invocation invocation) {
  return preview_from(before_last(), std::move(invocation));
}

Notes Editor::preview_from(const Workspace& work, Invocation invocation) {
  end_preview();
  Outcome outcome = evaluate(work, std::move(invocation));
  preview_ = std::move(outcome.work);
  return std::move(outcome.notes);
}

void Editor::end_preview() {
  preview_.reset();
  ++version_;
}

Notes Editor::adjust(Arguments args) {
  if (!before_last_) fail("there is no command to adjust");
  Invocation invocation = log_.back();
  invocation.args = std::move(args);
  return amend(evaluate(before_last_->work, std::move(invocation)));
}

Notes Editor::amend(Outcome outcome) {
  if (history_.revision() != before_last_->revision) history_.retract();
  work_ = std::move(before_last_->work);
  last_changes_ = std::move(before_last_->last_changes);
  holds_copy_ = before_last_->holds_copy;
  log_.pop_back();
  return accept(std::move(outcome));
}

void Editor::undo() {
  history_.undo(work_);
  note_revisit("undo");
}

void Editor::redo() {
  history_.redo(work_);
  note_revisit("redo");
}

void Editor::repeat() {
  if (last_changes_.empty()) fail("nothing to repeat");
  run(last_changes_.back());
}

void Editor::note_revisit(std::string_view id) {
  end_preview();
  before_last_.reset();
  holds_copy_ = false;
  log_.emplace_back(id);
}

}  // namespace ved
