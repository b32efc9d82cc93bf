#include "ved/workbench/scripts.hpp"

#include <algorithm>
#include <set>

#include "ved/platform/system.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved {
namespace {

/// Messages have no room for its folder.
lua::Source script_in(const Path& file) {
  lua::Source source = lua::read_source(file);
  source.name = file.filename().string();
  return source;
}

Command tool_for(const Path& file) {
  lua::Source source{.name = file.filename().string()};
  try {
    source = script_in(file);
  } catch (const Error& error) {
    source.text = fmt::format("-- {}", error.what());
  }
  std::string id = "script." + lower_case(file.stem().string());
  std::ranges::replace(id, ' ', '-');
  return {.id = id, .label = source.label(), .help = source.summary(), .menu = "Scripts"};
}

std::set<Path> scripts_in(const Path& folder) {
  std::set<Path> files;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code unknown;
    if (lua::is_lua_file(*entry) && !is_hidden(*entry) && entry->is_regular_file(unknown) &&
        extension_of(entry->path().stem()) != ".d")
      files.insert(*entry);
  }
  return files;
}

/// A script's first run, with all that the window needs to take it.
struct FirstRun {
  std::shared_ptr<lua::Script> script;
  Workspace basis;
  std::optional<Evaluation> evaluation;
  std::optional<lua::FileNeeded> needed;
  std::string error;

  void work_out(const TypedValues& given, PreparedScene shown, Progress& progress) try {
    evaluation = {script->first_run(basis, given, lua::Unsuited::dropped, &progress)};
    evaluation->prepare(std::move(shown), progress);
  } catch (const Canceled&) {
    throw;
  } catch (const lua::FileNeeded& file) {
    needed = file;
  } catch (const Error& failure) {
    evaluation.reset();
    error = failure.what();
  }
};

/// How a run takes the place of the one before it.
enum class Replacing { nothing, last_command, last_change };

void take_first_run(Workbench& bench, Evaluation evaluation, Workspace basis, Replacing replacing) {
  Editor& editor = bench.editor();
  const bool was_empty = editor.scene().counts().dots == 0;
  if (replacing == Replacing::last_change) editor.accept({Invocation("undo"), std::move(basis)});
  bench.prompts.tell(replacing == Replacing::last_command
                         ? editor.amend(std::move(evaluation.outcome))
                         : editor.accept(std::move(evaluation.outcome)));
  if (evaluation.prepared) bench.views.show(std::move(*evaluation.prepared));
  if (was_empty) bench.views.fit(bench.stage.scene_bounds());
  if (!bench.work().moment.at_rest()) bench.timeline_shown = true;
}

}  // namespace

Path tools_folder() { return config_folder() / "scripts"; }

Scripts::Scripts(Workbench& bench) : bench_(bench), commands_(all_commands()) {}

void Scripts::look_for_tools(const Path& folder) {
  commands_ = all_commands();
  for (const Path& file : scripts_in(folder)) {
    Command& tool = tools_[file] = tool_for(file);
    tool.starts_group = commands_.size() == all_commands().size();
    tool.in_window = [this, file](Workbench&) { run_file(file, Occasion::tool); };
    commands_.emplace_back(tool);
  }
}

void Scripts::open(const Path& file) {
  bench_.job.then([=, this] { run_file(std::filesystem::absolute(file), Occasion::opened); });
}

void Scripts::open(lua::Source source) {
  bench_.job.then([this, source = std::move(source)] {
    if (source.is_exporter()) return export_with(bench_, source);
    stop_watching();
    start(source, Occasion::opened, {});
  });
}

void Scripts::run_file(const Path& file, Occasion occasion, const TypedValues& given) {
  const std::optional<FileStamp> stamp = FileStamp::of(file);
  lua::Source source = script_in(file);
  if (source.is_exporter() && occasion != Occasion::saved)
    return export_with(bench_, std::move(source));
  if (occasion != Occasion::saved)
    watched_ = {file, stamp, given, bench_.editor().history().revision()};
  start(std::move(source), occasion, given);
}

void Scripts::start(lua::Source source, Occasion occasion, const TypedValues& given) {
  bench_.tools.end_gesture();
  bench_.playback.stop();
  bench_.prompts.greeting = false;
  const Invocation* const old = occasion == Occasion::saved ? replaceable_run() : nullptr;
  const Replacing replacing = old == nullptr                        ? Replacing::nothing
                              : old == bench_.editor().adjustable() ? Replacing::last_command
                                                                    : Replacing::last_change;
  const Request undoing{Invocation("undo"),
                        replacing == Replacing::last_command ? Basis::before_last : Basis::present};
  const LazyWorkspace basis = old == nullptr ? nullptr : basis_of(undoing, bench_.editor());

  const auto run = std::make_shared<FirstRun>();
  run->script = std::make_shared<lua::Script>(std::move(source));
  auto take = [=, this](Workbench& bench) {
    const lua::Script& script = *run->script;
    if (run->needed) {
      return choose_needed_file(bench, *run->needed, given, [=, this](const TypedValues& more) {
        if (watched_) watched_->given = more;
        bench_.job.then([=, this] { start(run->script->source(), occasion, more); });
      });
    }
    // As with any command, other values may do.
    const bool opens_form =
        !run->evaluation && occasion == Occasion::tool && !script.command().parameters.empty();
    if (run->evaluation || opens_form) {
      run_.push_back(run->script);
      if (watched_) watched_->script = &script;
    }
    if (opens_form) bench.open_form(script.first_invocation());
    if (!run->evaluation) throw Error(run->error);
    take_first_run(bench, std::move(*run->evaluation), std::move(run->basis), replacing);
  };
  bench_.job.start(run->script->command().label,
                   [=, shown = bench_.stage.prepared()](const Snapshot& now, Progress& progress) {
                     run->basis = basis ? basis() : now.work;
                     run->work_out(given, shown, progress);
                     return take;
                   });
}

/// The watched script's run, while it is the last command or the last change to the document.
const Invocation* Scripts::replaceable_run() const {
  if (!watched_ || watched_->script == nullptr) return nullptr;
  const Editor& editor = bench_.editor();
  const Command* const command = &watched_->script->command();
  const Invocation* const last = editor.adjustable();
  if (last != nullptr && last->command == command) return last;
  const History& history = editor.history();
  const std::vector<Invocation>& changes = editor.last_changes();
  const bool is_last_change = !changes.empty() && changes.back().command == command &&
                              history.done() > 0 && history.done() == history.size() &&
                              history.label(history.done() - 1) == command->label;
  return is_last_change ? &changes.back() : nullptr;
}

bool Scripts::follow_change() {
  if (!watched_ || bench_.at_work() || bench_.tools.in_gesture()) return false;
  // An editor may empty or remove the file before it writes it.
  const std::optional<FileStamp> now = FileStamp::of(watched_->file);
  if (!now || now->size == 0 || std::exchange(watched_->stamp, now) == now) return false;
  const Watched watched = *watched_;
  const Invocation* const old = replaceable_run();
  if (old == nullptr && watched.before != bench_.editor().history().revision()) {
    bench_.prompts.tell({fmt::format(
        "{} was saved, but did not run again, because the document has changed since its last run",
        watched.file.filename().string())});
    return true;
  }
  const TypedValues given =
      old == nullptr ? watched.given : watched.script->changed_values(old->args);
  bench_.job.then([=, this] { run_file(watched.file, Occasion::saved, given); });
  return true;
}

}  // namespace ved
