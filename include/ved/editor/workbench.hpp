#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "ved/editor/document.hpp"
#include "ved/editor/prompts.hpp"
#include "ved/editor/recovery.hpp"
#include "ved/editor/settings.hpp"
#include "ved/editor/task.hpp"
#include "ved/editor/tool.hpp"
#include "ved/model/tracked_bounds.hpp"

namespace ved {

/// The editor's window without its pixels: one document, its views, the tool in hand, and what is
/// being asked of the user. The window shows it, and passes input to it. Nothing here throws to the
/// window: a failure becomes the message.
class Workbench {
 public:
  /// Finishes a job, back on the window's thread.
  using Finish = std::function<void()>;

  Workbench(Settings initial, const Path& recovery_folder);

  Document document;
  Settings settings;
  Views views;
  Recovery recovery;
  Pivot pivot = Pivot::center;

  Message message;
  std::deque<Question> questions;
  std::optional<FileRequest> file_request;
  std::optional<Invocation> form;  ///< A command that waits for its arguments.
  std::optional<Dialog> dialog_request;
  bool greeting = false;
  bool quitting = false;

  Editor& editor() { return document.editor; }
  const Editor& editor() const { return document.editor; }
  const Workspace& work() const { return editor().work(); }
  const Options& options() const { return settings.options; }

  /// Runs any command. False if it failed. A slow edit goes on as a job.
  bool run(Invocation invocation);

  /// Changes the last command's arguments, as a job if that may be slow.
  void adjust(const Invocation& changed);
  bool may_be_slow(const Invocation& invocation) const;

  /// As from a menu or key: with lengths fitted to the grid, and a form if arguments are missing.
  void start(const Command& command);

  /// Why the command cannot run now, or empty.
  std::string obstacle(const Command& command) const;
  bool attempt(const std::function<void()>& action);
  void tell(const Notes& notes);
  void replace_document(Document next, PreparedScene prepared = {});

  /// Runs `work` in the background, while the window shows its progress and takes no other input.
  void start_job(std::string label, Task<Finish>::Work work);
  const std::string& job_label() const { return job_label_; }
  Task<Finish>& job() { return job_; }

  /// Call before each frame: it moves the spin, finishes jobs and keeps the recovery copy current.
  void update(double seconds);

  // Input from the views.
  void key(const KeyPress& key);
  void press(const Pointer& at);
  void move(const Pointer& at);
  void release(const Pointer& at);
  void pointer_left() { pointer_.reset(); }
  const std::optional<Pointer>& pointer() const { return pointer_; }

  ToolKind tool_kind() const { return tool_kind_; }
  void use_tool(ToolKind kind);

  /// A gesture, such as a drag that moves the selection, takes all input until it ends.
  void begin_gesture(std::unique_ptr<Tool> gesture) { gesture_ = std::move(gesture); }
  void end_gesture();
  bool in_gesture() const { return gesture_ != nullptr; }
  std::string hint() const { return (gesture_ ? gesture_ : tool_)->hint(*this); }

  /// A view's picture, drawn again if it is out of date.
  const Frame& frame(ViewId view);
  RenderOptions render_options(ViewId view);
  Picker picker(ViewId view) { return {views.prepared(), frame(view)}; }
  Sketch sketch(ViewId view);

  /// Differs whenever the workspace on show may differ, in another document too.
  std::uint64_t version() const { return versions_before_ + editor().version(); }

  /// Differs whenever the document's scene may differ.
  std::uint64_t scene_version() const {
    return versions_before_ + static_cast<std::uint64_t>(editor().history().revision());
  }
  Bounds scene_bounds() { return scene_bounds_.of(work().scene); }
  const Bounds& selection_bounds();
  Vec3 pivot_point();

 private:
  void with_tool(const std::function<void(Tool&)>& action);
  void run_edit(Invocation invocation);
  void start_edit_job(const Workspace& before, const Invocation& invocation,
                      Notes (Editor::*take)(Outcome));
  void keep_recovery_current();
  Plane grid_plane(ViewId view);

  ToolKind tool_kind_ = ToolKind::select;
  std::shared_ptr<Tool> tool_;
  std::shared_ptr<Tool> gesture_;
  std::optional<Pointer> pointer_;

  std::uint64_t versions_before_ = 0;
  std::optional<std::uint64_t> shown_version_;
  std::optional<std::uint64_t> kept_version_;
  TrackedBounds scene_bounds_;
  std::pair<std::optional<std::uint64_t>, Bounds> selection_bounds_;

  std::string job_label_;
  Task<Finish> job_;
};

}  // namespace ved
