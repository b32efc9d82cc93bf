

#include "ved/platform/process.hpp"
#include "ved/workbench/file_flow.hpp"
#include "workbench/commands/groups.hpp"
#include "workbench/commands/opens.hpp"
#include "workbench/files/film_project.hpp"

namespace ved {
namespace {

void open_terminal(Workbench& bench) {
  const Path folder = document_folder(bench);
  start_terminal(folder);
  bench.prompts.tell({"opened a terminal in " + folder.string()});
}

void choose_import(Workbench& bench) {
  choose_file(bench, {.title = "Import into this document",
                      .types = model_file_types(FileRequest::Purpose::read),
                      .then = [&bench](const Path& path) { import_file(bench, path); }});
}

void choose_script_to_save(Workbench& bench) {
  choose_file(bench, {"Save the commands as a script",
                      FileRequest::Purpose::write,
                      {{".txt", "Script"}},
                      beside_document(bench, ".txt"),
                      [&bench](const Path& path) {
                        write_file(path, bench.document.script());
                        bench.prompts.tell({"saved " + path.string()});
                      }});
}

void choose_palette_to_load(Workbench& bench) {
  choose_file(bench, {.title = "Load a palette",
                      .types = palette_file_types(),
                      .then = [&bench](const Path& path) {
                        bench.run(Invocation("palette.load").with("file", path.string()));
                      }});
}

void choose_palette_to_save(Workbench& bench) {
  choose_file(bench, {"Save the palette", FileRequest::Purpose::write,
                      palette_file_types(FileRequest::Purpose::write),
                      beside_document(bench, ".gpl"), [&bench](const Path& path) {
                        bench.run(Invocation("palette.save").with("file", path.string()),
                                  [&bench, path] {
                                    if (bench.prompts.message.text.empty())
                                      bench.prompts.tell({"saved " + path.string()});
                                  });
                      }});
}

std::string needs_dots(const Workspace& work) {
  return work.scene.counts().dots == 0 ? "the document is empty" : "";
}

}  // namespace

void add_file_commands(CommandTable& table) {
  table.push_back({.id = "file.new",
                   .label = "New",
                   .help = "Starts an empty document.",
                   .menu = "File",
                   .keys = {"Ctrl+N", "File: N"},
                   .in_window = new_document});
  table.push_back({.id = "file.open",
                   .label = "Open…",
                   .help = "Loads a model in any format, in place of this one.",
                   .menu = "File",
                   .keys = {"Ctrl+O", "File: L"},
                   .traits = {.lists_recent = true},
                   .in_window = choose_file_to_open});
  table.push_back({.id = "file.recover",
                   .label = "Recover unsaved work…",
                   .help = "Offers the work that an editor left unsaved when it ended.",
                   .menu = "File",
                   .in_window = opens(Dialog::recovery)});
  table.push_back({.id = "file.save",
                   .label = "Save",
                   .help = "Saves the document to its file.",
                   .menu = "File",
                   .starts_group = true,
                   .keys = {"Ctrl+S", "File: S"},
                   .in_window = [](Workbench& bench) { save(bench); }});
  table.push_back({.id = "file.save-as",
                   .label = "Save as…",
                   .help = "Saves the document under another name or format.",
                   .menu = "File",
                   .keys = {"Ctrl+Shift+S", "File: A"},
                   .in_window = [](Workbench& bench) { save_as(bench); }});
  table.push_back({.id = "file.import",
                   .label = "Import…",
                   .help = "Adds another model's objects to this document.",
                   .menu = "File",
                   .starts_group = true,
                   .keys = {"File: I"},
                   .in_window = choose_import});
  table.push_back({.id = "file.export-model",
                   .label = "Export a model…",
                   .help = "Writes a copy as OBJ, STL, PLY, OFF, GLB or V10.",
                   .menu = "File",
                   .keys = {"File: M"},
                   .in_window = export_model});
  table.push_back({.id = "file.export-picture",
                   .label = "Export a picture…",
                   .help = "Writes a PNG, an SVG, an animated GIF or a sprite sheet.",
                   .menu = "File",
                   .keys = {"File: P"},
                   .obstacle = needs_dots,
                   .in_window = opens(Dialog::picture_export)});
  table.push_back({.id = "file.export-source",
                   .label = "Export source code…",
                   .help = "Writes the object's tables as C, assembly, Lua, JSON or raw bytes.",
                   .menu = "File",
                   .keys = {"Ctrl+E", "File: E"},
                   .obstacle = needs_dots,
                   .in_window = opens(Dialog::source_export)});
  table.push_back({.id = "file.export-again",
                   .label = "Export again",
                   .help = "Writes the source code to the same file as the last time.",
                   .menu = "File",
                   .keys = {"Ctrl+Shift+E"},
                   .obstacle = needs_dots,
                   .in_window = export_source_again});
  table.push_back({.id = "file.starter",
                   .label = "Write a starter project…",
                   .help = "Writes a small program that plays the model, and the clip in use, on "
                           "the target's machine.",
                   .menu = "Target",
                   .obstacle = needs_dots,
                   .in_window = export_starter});
  table.push_back({.id = "file.film",
                   .label = "Write a film project…",
                   .help =
                       "Writes a small program that plays the clip in use, or else a turntable, "
                       "from pictures that are worked out beforehand.",
                   .menu = "Target",
                   .obstacle = needs_dots,
                   .in_window = export_film_starter});
  table.push_back({.id = "file.load-palette",
                   .label = "Load a palette…",
                   .help = "Reads a .gpl, .pal, .act, .hex or paint.net .txt file, or a PNG strip.",
                   .menu = "File",
                   .starts_group = true,
                   .in_window = choose_palette_to_load});
  table.push_back({.id = "file.save-palette",
                   .label = "Save the palette…",
                   .help = "Writes a .gpl, .pal or .hex file.",
                   .menu = "File",
                   .in_window = choose_palette_to_save});
  table.push_back({.id = "file.save-script",
                   .label = "Save the commands…",
                   .help = "Writes the console's lines as a script for ved edit.",
                   .menu = "File",
                   .in_window = choose_script_to_save});
  table.push_back({.id = "file.terminal",
                   .label = "Open a terminal here",
                   .help = "Starts $TERMINAL, or the system's terminal, in the document's folder.",
                   .menu = "File",
                   .starts_group = true,
                   .keys = {"File: D"},
                   .in_window = open_terminal});
  table.push_back({.id = "file.quit",
                   .label = "Quit",
                   .help = "Closes ved, after a question if there is unsaved work.",
                   .menu = "File",
                   .keys = {"Ctrl+Q", "File: Q"},
                   .in_window = [](Workbench& bench) {
                     when_safe_to_drop(bench, [&bench] { bench.prompts.quitting = true; });
                   }});
}

}  // namespace ved
