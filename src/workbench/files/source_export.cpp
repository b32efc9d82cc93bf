#include "ved/engine/document_settings.hpp"
#include "ved/engine/export.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved {
namespace {

/// Its settings are the document's, as they are now.
void write_source(Workbench& bench, const SourceChoice& choice) {
  start_file_job(bench, "Exporting " + choice.path.filename().string(), "Could not export",
                 [&bench, choice, scene = bench.work().scene, folder = bench.work().folder,
                  name = Path(bench.document.name)](Progress& progress) -> Job::Finish {
                   const Target target = document_target(scene, folder).value_or(Target());
                   Exported exported = export_scene(scene, target.settings, name, &progress);
                   // Another language belongs in another file.
                   if (exported.extension != choice.extension)
                     return [&bench] { bench.prompts.dialog_request = Dialog::source_export; };
                   write_file(choice.path, exported.bytes);
                   return [&bench, choice, notes = std::move(exported.notes)] {
                     note_source_export(bench, choice, notes);
                   };
                 });
}

}  // namespace

void note_source_export(Workbench& bench, const SourceChoice& choice, Notes notes) {
  bench.document.last_source = {std::filesystem::absolute(choice.path), choice.extension};
  notes.insert(notes.begin(), "exported " + choice.path.string());
  bench.prompts.tell(notes);
}

void export_source_again(Workbench& bench) {
  if (bench.document.last_source) return write_source(bench, *bench.document.last_source);
  bench.prompts.dialog_request = Dialog::source_export;
}

}  // namespace ved
