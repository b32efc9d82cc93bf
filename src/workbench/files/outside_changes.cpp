// What becomes of a document whose file another program has changed.

#include "ved/io/formats.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved {
namespace {

/// It is an undo step, because the version on show may be the only one left. The views stay.
Job::Work reloading(const Path& path, TextureReading textures) {
  return [path, textures](const Snapshot&, Progress& progress) -> Job::OnSuccess {
    const std::optional<FileStamp> stamp = FileStamp::of(path);
    Loaded loaded = load_scene(path, &progress, {}, textures);
    loaded.scene = Document::of(std::move(loaded.scene), path).editor.scene();
    const auto prepared = std::make_shared<PreparedScene>(loaded.scene, &progress);
    progress.report(1);
    return [stamp, prepared, loaded = std::move(loaded)](Workbench& bench) {
      Document& document = bench.document;
      bench.tools.use(bench.tools.kind());
      bench.playback.forget();
      document.editor.restart_from(loaded.scene, "Reload");
      bench.views.show(std::move(*prepared));
      document.saved = document.editor.history().revision();
      document.outdated.reset();
      document.stamp = stamp;
      document.holds_whole_file = loaded.complete;
      document.dialect = loaded.dialect;
      document.first_scene = document.name + ", as it was reloaded";
      bench.prompts.tell({fmt::format(
          "{} was reloaded, because another program changed it; Ctrl+Z goes back", document.name)});
    };
  };
}

}  // namespace

bool follow_outside_change(Workbench& bench) {
  Document& document = bench.document;
  if (bench.at_work() || bench.tools.in_gesture() || !bench.prompts.questions.empty() ||
      document.has_edits() || !document.changed_on_disk())
    return false;
  const std::optional<FileStamp> now = FileStamp::of(*document.path);
  if (std::exchange(document.noticed_stamp, now) != now) return false;
  // If it cannot be read, the version on show is the last good one, and counts as unsaved.
  if (std::exchange(document.declined_stamp, now) == now) return false;
  bench.job.start("Reloading " + document.name, reloading(*document.path, texture_reading(bench)),
                  [&bench](const std::string&) {
                    Document& kept = bench.document;
                    if (kept.saved) kept.outdated = std::exchange(kept.saved, std::nullopt);
                  });
  return true;
}

void notice_outside_change(Workbench& bench) {
  Document& document = bench.document;
  if (bench.job.busy() || !bench.prompts.questions.empty()) return;
  if (document.stamp && !FileStamp::of(*document.path)) {
    document.stamp.reset();
    document.saved.reset();
    bench.prompts.message = {
        fmt::format("{} is gone from the disk; Ctrl+S writes it again", document.name), true};
  }
  if (!document.modified() || !document.changed_on_disk()) return;
  const std::optional<FileStamp> now = FileStamp::of(*document.path);
  if (std::exchange(document.declined_stamp, now) == now) return;
  const auto reload = [&bench] {
    start_file_job(bench, "Reloading " + bench.document.name, "Could not reload the file",
                   reloading(*bench.document.path, texture_reading(bench)));
  };
  // Enter, pressed for something else, must not drop the work.
  bench.prompts.questions.push_back(
      {"The file has changed",
       fmt::format("Another program has changed {}. Reloading it replaces your unsaved changes.",
                   document.name),
       {},
       {{"Keep mine", [&bench] { bench.document.saved.reset(); }},
        {"Reload", reload},
        {"Cancel"}}});
}

}  // namespace ved
