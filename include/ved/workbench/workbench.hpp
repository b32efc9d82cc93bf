#pragma once

#include "ved/workbench/commands.hpp"
#include "ved/workbench/document.hpp"
#include "ved/workbench/job.hpp"
#include "ved/workbench/playback.hpp"
#include "ved/workbench/recovery.hpp"
#include "ved/workbench/settings.hpp"
#include "ved/workbench/stage.hpp"
#include "ved/workbench/toolbox.hpp"

namespace ved {

/// The system's clipboard, through which documents and windows pass models as .ved text.
struct Clipboard {
  std::function<std::string()> read = [] { return std::string(); };
  std::function<void(const std::string&)> write = [](const std::string&) {};
};

/// The editor's window without its pixels. It holds the parts, and starts commands on them. The
/// window shows it, and passes input to it. Nothing here throws to the window: a failure becomes
/// the message.
class Workbench {
 public:
  Workbench(Settings initial, const Path& recovery_folder);

  Document document;
  Settings settings;
  Views views;
  Recovery recovery;
  Prompts prompts;
  Stage stage{*this};
  Toolbox tools{*this};
  Playback playback{*this};
  Job job{prompts};
  Clipboard clipboard;
  bool timeline_shown = false;

  Editor& editor() { return document.editor; }
  const Editor& editor() const { return document.editor; }
  const Workspace& work() const { return editor().work(); }
  const Options& options() const { return settings.options; }

  /// Runs any command. False if it failed. A slow edit goes on as a job.
  bool run(Invocation invocation);

  /// Changes the last command's arguments, as a job if that may be slow.
  void adjust(const Invocation& changed);
  bool may_be_slow(const Invocation& invocation) const;

  /// Shows an edit's result and its notes, without taking it. Throws an Error if it cannot be done.
  void preview(const Invocation& invocation);

  /// As from a menu or key. It follows the pointer if it can. Its form opens if arguments are
  /// missing or are refused, or if it would take something away.
  void start(const Command& command);
  void open_form(Invocation invocation);

  /// What a command starts with: the arguments that were remembered, or lengths that suit the grid.
  Invocation opening(const Command& command) const;
  void remember(const Invocation& invocation);

  /// Why the command cannot run now, or empty.
  std::string obstacle(const Command& command) const;
  void replace_document(Document next, PreparedScene prepared = {});

  /// Call before each frame: it moves the spin, finishes jobs and keeps the recovery copy current.
  void update(double seconds);

 private:
  enum class OnRefusal { tell, open_form };

  bool run(Invocation invocation, OnRefusal refusal);
  void run_edits(std::vector<Invocation> invocations, OnRefusal refusal);
  void start_edit_job(const Workspace& before, std::vector<Invocation> invocations,
                      Notes (Editor::*take)(Outcome), OnRefusal refusal);
  void after_edit(const Command& command, const Notes& notes);
  void take_from_clipboard(Invocation& paste) const;
  void keep_recovery_current();

  std::optional<std::uint64_t> kept_version_;
  std::map<const Command*, Arguments> remembered_;
  std::string copied_text_;  ///< What this document last put on the clipboard.
};

}  // namespace ved
