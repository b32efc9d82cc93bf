#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>

#include "ved/editor/scene_delta.hpp"
#include "ved/editor/workspace.hpp"

namespace ved {

/// Names one state of a scene. Undo and redo come back to the same revision.
enum class Revision : std::uint64_t {};

/// The commands that move through the history.
enum class Revisit { none, undo, redo, repeat };

/// Makes a workspace, which may be slow. It holds a snapshot of all that it needs, so any thread
/// can call it, whatever has become of the editor.
using LazyWorkspace = std::function<Workspace()>;

/// The edits that can be undone and redone. Past its size in bytes, the oldest are forgotten.
class History {
 public:
  explicit History(std::size_t max_bytes = std::size_t{1} << 30);

  /// Drops the steps that were undone, and adds one.
  void record(std::string label, const Workspace& before, const Workspace& after);

  /// Forgets the step just recorded, for a caller that has put its `before` back.
  void retract();

  /// The workspace after an undo or redo, which must be possible. Its scene, selection, active
  /// object and moment are restored.
  LazyWorkspace beyond(Revisit way, Workspace work) const;

  /// Notes that the step was taken, between these workspaces.
  void cross(Revisit way, const Workspace& from, const Workspace& to);

  std::size_t size() const { return steps_.size(); }
  std::size_t done() const { return done_; }
  const std::string& label(std::size_t step) const { return steps_[step].label; }
  Revision revision() const { return revision_; }
  std::size_t bytes() const { return bytes_; }

 private:
  /// Holds the state on its far side: before it if done, after it if undone.
  struct Step {
    std::string label;
    std::shared_ptr<const SceneDelta> delta;
    Selection selection;
    ObjectId active;
    Revision revision;
    Moment moment_before;  ///< Both are kept, so that either way shows the change.
    Moment moment_after;

    std::size_t bytes() const;
  };

  void drop_undone();

  std::deque<Step> steps_;
  std::size_t done_ = 0;
  std::size_t bytes_ = 0;
  std::size_t max_bytes_;
  Revision revision_{};
  std::uint64_t revisions_made_ = 0;
};

}  // namespace ved
