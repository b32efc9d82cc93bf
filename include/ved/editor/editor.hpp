#pragma once

#include <optional>
#include <vector>

#include "ved/editor/command.hpp"
#include "ved/editor/history.hpp"

namespace ved {

/// An edit that has been worked out, but not yet taken.
struct Outcome {
  Invocation invocation;
  Workspace work;
  Notes notes;
};

/// Runs an edit command on a copy of `work`, on any thread. Throws an Error that names the cause.
Outcome evaluate(const Workspace& work, Invocation invocation, Progress* progress = nullptr);

/// The dispatcher: every change to a workspace goes through it, and it alone keeps the history.
class Editor {
 public:
  /// The clipboard starts empty, so that the log alone can make the document again.
  explicit Editor(Scene scene = {});

  /// Goes on from another editor's workspace, with a history of its own.
  Editor(Workspace work, History history) : work_(std::move(work)), history_(std::move(history)) {}

  const Workspace& work() const { return work_; }
  const Scene& scene() const { return work_.scene; }
  const History& history() const { return history_; }

  /// Tells where the document lies. That is no edit.
  void set_folder(const Path& folder);

  /// Throws an Error, and changes nothing, if the command cannot be done. A change to the scene
  /// becomes one undo step; a change to the selection or cursor alone is none.
  Notes run(Invocation invocation, Progress* progress = nullptr);
  Notes run(std::string_view line);

  /// The two halves of `run`. The first changes nothing.
  Outcome work_out(Invocation invocation, Progress* progress = nullptr) const;
  Notes accept(Outcome outcome);

  /// Why a command cannot run now, or empty.
  std::string obstacle(const Command& command) const;

  /// Differs whenever `work()` may differ, so that caches need not compare workspaces.
  std::uint64_t version() const { return version_; }

  /// The last command, while nothing has happened since.
  const Invocation* adjustable() const { return before_last_ ? &log_.back() : nullptr; }

  /// To adjust that command, evaluate it with other arguments on this, and `amend` with the
  /// outcome.
  Workspace before_last() const { return lazy_before_last()(); }
  LazyWorkspace lazy_before_last() const;
  Notes amend(Outcome outcome);

  /// Frees the arrays that only `before_last` holds. The history can make them again.
  void shelve_before_last();

  /// Takes another scene as one undo step. The log starts again from it.
  void restart_from(Scene scene, std::string label);

  void undo();
  void redo();

  /// The last command that changed the scene, after the duplicate and the moves that led up to it,
  /// if it placed a copy.
  const std::vector<Invocation>& last_changes() const { return last_changes_; }

  /// The commands that lead from the first scene to this one.
  const std::vector<Invocation>& log() const { return log_; }

  /// For an editor whose commands nobody will list or adjust.
  void forget_log();

 private:
  void note_change(const Invocation& invocation);

  struct Before {
    Workspace work;
    Revision revision;
    std::vector<Invocation> last_changes;
    bool holds_copy = false;
    bool is_shelved = false;  ///< The workspace lacks its scene.
  };

  Workspace work_;
  History history_;
  std::vector<Invocation> log_;

  std::optional<Before> before_last_;
  std::vector<Invocation> last_changes_;
  bool holds_copy_ = false;  ///< The selection is still what a duplicate made.
  std::uint64_t version_ = 0;
};

}  // namespace ved
