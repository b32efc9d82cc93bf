#include "ved/target/document_settings.hpp"
#include "ved/target/export.hpp"
#include "ved/target/starter.hpp"
#include "ved/workbench/file_flow.hpp"
#include "workbench/files/film_project.hpp"

namespace ved {
namespace {

/// Its settings are the document's, as they are now.
void write_source(Workbench& bench, const SourceChoice& choice) {
  start_file_job(
      bench, "Exporting " + choice.path.filename().string(), "Could not export",
      [choice, name = Path(bench.document.name)](const Snapshot& snapshot,
                                                 Progress& progress) -> Job::OnSuccess {
        const Scene& scene = snapshot.work.scene;
        const Target target = document_target(scene, snapshot.work.folder).value_or(Target());
        Exported exported = export_scene(scene, target.settings, name, &progress);
        // Another language belongs in another file.
        if (exported.extension != choice.extension)
          return [](Workbench& window) { window.prompts.dialog_request = Dialog::source_export; };
        write_file(choice.path, exported.bytes);
        return [choice, notes = std::move(exported.notes)](Workbench& window) {
          note_source_export(window, choice, notes);
        };
      });
}

void choose_starter_folder(Workbench& bench, bool film) {
  const Workspace& work = bench.work();
  const Target target = document_target(work.scene, work.folder).value_or(Target());
  if (!has_starter(target)) fail("there are starters for the targets gba, vga, amiga and pico8");
  const std::string clip = work.moment.at_rest() ? "" : work.scene.clips[work.moment.clip].name;
  StarterOptions options{.film = film};
  if (!clip.empty()) options.clips = {clip};
  const auto write = [&bench, target, options](const Path& folder) {
    start_file_job(
        bench, "Writing the starter", "Could not write the starter",
        [target, options, folder, name = Path(bench.document.name)](const Snapshot& snapshot,
                                                                    Progress& progress) {
          const StarterInput input{snapshot.work.scene, name};
          const Starter starter = write_starter({&input, 1}, target, options, folder, &progress);
          return [starter](Workbench& window) {
            window.prompts.questions.push_back(
                {"The starter is written", starter.next_step, starter.notes, {{"OK"}}});
          };
        });
  };
  choose_file(bench, {.title = clip.empty() ? "A folder for the starter"
                                            : "A folder for the starter, which plays " + clip,
                      .purpose = FileRequest::Purpose::fill_folder,
                      .suggestion = beside_document(bench, "") += film ? "-film" : "-starter",
                      .then = write});
}

}  // namespace

void note_source_export(Workbench& bench, const SourceChoice& choice, Notes notes) {
  bench.document.last_source = {std::filesystem::absolute(choice.path), choice.extension};
  notes.insert(notes.begin(), "exported " + choice.path.string());
  bench.prompts.tell(notes);
}

void export_starter(Workbench& bench) { choose_starter_folder(bench, false); }

void export_film_starter(Workbench& bench) { choose_starter_folder(bench, true); }

void export_source_again(Workbench& bench) {
  if (bench.document.last_source) return write_source(bench, *bench.document.last_source);
  bench.prompts.dialog_request = Dialog::source_export;
}

}  // namespace ved
