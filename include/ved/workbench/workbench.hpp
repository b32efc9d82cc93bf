#pragma once

#include "ved/workbench/commands.hpp"
#include "ved/workbench/document.hpp"
#include "ved/workbench/footing.hpp"
#include "ved/workbench/job.hpp"
#include "ved/workbench/playback.hpp"
#include "ved/workbench/preview.hpp"
#include "ved/workbench/prompts.hpp"
#include "ved/workbench/recovery.hpp"
#include "ved/workbench/scripts.hpp"
#include "ved/workbench/settings.hpp"
#include "ved/workbench/stage.hpp"
#include "ved/workbench/toolbox.hpp"
#include "ved/workbench/viewfinder.hpp"

namespace ved {

/// The system's clipboard, through which documents and windows pass models as .ved text.
struct Clipboard {
  std::function<std::string()> read = [] { return std::string(); };
  /// Throws an Error if it cannot take so much.
  std::function<void(const std::string&)> write = [](const std::string&) {};
};

/// The editor's window without its pixels. It holds the parts, and starts commands on them. The
/// window shows it, and passes input to it. Nothing here throws to the window: a failure becomes
/// the message.
class Workbench {
 public:
  Workbench(Settings initial, const Path& recovery_folder);

  Scripts scripts{*this};  ///< First, since all the others may point to its commands.
  Document document;
  Settings settings;
  Views views;
  Recovery recovery;
  Prompts prompts;
  Stage stage{*this};
  Toolbox tools{*this};
  Footings footings{*this};
  Playback playback{*this};
  Viewfinder viewfinder{*this};
  Timeouts timeouts;
  Preview preview{*this};
  Job job{*this};
  Clipboard clipboard;
  bool timeline_shown = false;
  std::map<std::string, std::vector<std::string>> clips_by_file;  ///< Of files borrowed from.

  Editor& editor() { return document.editor; }
  const Editor& editor() const { return document.editor; }
  const Workspace& work() const { return editor().work(); }
  const Workspace& shown() const { return preview.shown(); }
  const Options& options() const { return settings.options; }

  /// Runs any command, after those under way. An edit is a job, so it has not ended when this
  /// returns: what needs its result goes into `on_success`. If it fails, the commands that were
  /// given meanwhile are dropped.
  void run(Invocation invocation, Job::Action on_success = {}) {
    run(Request{std::move(invocation)}, std::move(on_success));
  }
  void run(Request request, Job::Action on_success = {});

  /// Changes the last command's arguments.
  void adjust(Invocation changed) { run({std::move(changed), Basis::before_last}); }

  /// As from a menu or key. It follows the pointer if it can. Its form opens if arguments are
  /// missing or are refused, or if it would take something away.
  void start(const Command& command);
  void open_form(Invocation invocation);

  /// What a command starts with: the arguments that were remembered, or lengths that suit the grid.
  /// A new object also gets its place.
  Invocation opening(const Command& command) const;
  void remember(const Invocation& invocation);

  /// The same for a form, whose choices are also kept for other documents and later runs.
  void remember_form(const Invocation& invocation);

  /// What a click on a color does. A shape that was just added takes it as an argument, so that its
  /// form stays.
  void choose_color(int index, bool colors_selection);

  /// Why the command cannot run now, or empty.
  std::string obstacle(const Command& command) const;
  void replace_document(Document next, PreparedScene prepared = {});

  /// Call before each frame: it moves the spin, finishes jobs and keeps the recovery copy current.
  void update(double seconds);

  /// Whether any work is under way on another thread, for which `update` must go on being called.
  bool at_work() const { return job.busy() || preview.busy() || tools.busy() || stage.busy(); }

 private:
  void start_edit(Request request);
  static Job::OnSuccess work_out(const Request& request, const LazyWorkspace& basis,
                                 PreparedScene shown, Progress& progress);
  void take(Evaluation evaluation, Basis basis);
  void take_up_figure_tool(bool enters_clip);
  void bring_into_view();
  void start_unless_doomed(const Invocation& invocation);
  void share_copy(std::string text);
  void take_from_clipboard(Invocation& paste) const;
  void keep_recovery_current();

  std::optional<std::uint64_t> kept_version_;
  std::map<const Command*, Arguments> remembered_;
  std::string copied_text_;  ///< What this document last put on the clipboard.
};

}  // namespace ved
