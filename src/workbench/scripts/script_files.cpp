// The files that scripts and exporters need from the user, and the commands that start them.

#include "ved/io/formats.hpp"
#include "ved/lua/exporter.hpp"
#include "ved/target/document_settings.hpp"
#include "ved/workbench/file_flow.hpp"
#include "workbench/commands/groups.hpp"

namespace ved {
namespace {

void save_exported(Workbench& bench, const Exported& exported) {
  const auto write = [&bench, exported](const Path& path) {
    start_file_job(bench, "Saving " + path.filename().string(), "Could not save the file",
                   [exported, path](const Snapshot&, Progress&) {
                     write_file(path, exported.bytes);
                     Notes notes = exported.notes;
                     notes.insert(notes.begin(), "exported " + path.string());
                     return [notes](Workbench& window) { window.prompts.tell(notes); };
                   });
  };
  choose_file(bench, {"Export source code",
                      FileRequest::Purpose::write,
                      {{exported.extension, "As the exporter"}},
                      beside_document(bench, exported.extension),
                      write,
                      true});
}

void choose_script(Workbench& bench) {
  choose_file(bench, {.title = "Run a script or an exporter",
                      .types = {{".lua", "Lua"}},
                      .then = [&bench](const Path& path) { bench.scripts.open(path); }});
}

void choose_tool_to_add(Workbench& bench) {
  const auto add = [&bench](const Path& path) {
    const Path copy = tools_folder() / path.filename();
    if (std::filesystem::exists(copy)) fail("{} exists already", copy.string());
    const lua::Source source = lua::read_source(path);
    std::filesystem::create_directories(tools_folder());
    write_file(copy, source.text);
    bench.scripts.look_for_tools(tools_folder());
    bench.prompts.tell({fmt::format("copied to {}; it is now in the Scripts menu", copy.string())});
  };
  choose_file(bench,
              {.title = "Add a script to the menu", .types = {{".lua", "Lua"}}, .then = add});
}

}  // namespace

void choose_needed_file(Workbench& bench, const lua::FileNeeded& needed, TypedValues given,
                        const std::function<void(const TypedValues&)>& then) {
  const auto take = [=, given = std::move(given)](const Path& path) {
    TypedValues more = given;
    more[needed.name] = path.string();
    then(more);
  };
  FileRequest request{.title = fmt::format("A file for the script to {}: {}",
                                           needed.is_output ? "write" : "read", needed.name),
                      .then = take};
  if (needed.is_output) {
    // Only palette.save writes a file.
    request.purpose = FileRequest::Purpose::write;
    request.types = palette_file_types(request.purpose);
  }
  choose_file(bench, std::move(request));
}

void export_with(Workbench& bench, lua::Source exporter, const TypedValues& given) {
  const std::string label = "Exporting with " + exporter.name;
  start_file_job(
      bench, label, "Could not export",
      [source = std::move(exporter), given, name = Path(bench.document.name)](
          const Snapshot& snapshot, Progress& progress) -> Job::OnSuccess {
        const Scene& scene = snapshot.work.scene;
        ExportSettings settings =
            document_target(scene, snapshot.work.folder).value_or(Target()).settings;
        const lua::Exporter chosen{source, given};
        try {
          chosen.apply_own_settings(settings, &progress);
          return [exported = chosen.run(scene, settings, name, &progress)](Workbench& window) {
            save_exported(window, exported);
          };
        } catch (const lua::FileNeeded& needed) {
          return [=](Workbench& window) {
            choose_needed_file(window, needed, given, [&window, source](const TypedValues& more) {
              export_with(window, source, more);
            });
          };
        }
      });
}

void add_script_commands(CommandTable& table) {
  table.push_back({.id = "file.run-script",
                   .label = "Run a script…",
                   .help = "Runs a Lua script on this document, and again whenever its file is "
                           "saved. A Lua exporter exports the document instead.",
                   .menu = "Scripts",
                   .in_window = choose_script});
  table.push_back({.id = "file.add-script",
                   .label = "Add a script to this menu…",
                   .help = "Copies a Lua script or exporter into your own folder of scripts.",
                   .menu = "Scripts",
                   .in_window = choose_tool_to_add});
  for (const lua::Source& example : lua::examples()) {
    table.push_back({.id = "example." + std::string(split(example.name, '.')[0]),
                     .label = example.is_exporter() ? fmt::format("Export as {}…", example.label())
                                                    : example.label(),
                     .help = example.summary(),
                     .menu = "Scripts/Examples",
                     .in_window = [example](Workbench& bench) { bench.scripts.open(example); }});
  }
}

}  // namespace ved
