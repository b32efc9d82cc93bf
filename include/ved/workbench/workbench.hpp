#pragma once

#include "ved/workbench/commands.hpp"
#include "ved/workbench/document.hpp"
#include "ved/workbench/job.hpp"
#include "ved/workbench/recovery.hpp"
#include "ved/workbench/settings.hpp"
#include "ved/workbench/stage.hpp"
#include "ved/workbench/toolbox.hpp"

namespace ved {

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
  Job job{prompts};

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
  void replace_document(Document next, PreparedScene prepared = {});

  /// Call before each frame: it moves the spin, finishes jobs and keeps the recovery copy current.
  void update(double seconds);

 private:
  void run_edit(Invocation invocation);
  void start_edit_job(const Workspace& before, const Invocation& invocation,
                      Notes (Editor::*take)(Outcome));
  void keep_recovery_current();

  std::optional<std::uint64_t> kept_version_;
};

}  // namespace ved
