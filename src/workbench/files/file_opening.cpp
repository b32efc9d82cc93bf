#include "ved/io/formats.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved {
namespace {

/// Recovered work is saved as its own file would be, so that file says what form it has.
void take_form_of(const Origin& origin, Loaded& copy, Progress& progress) {
  copy.complete = origin.held_whole;
  if (!origin.held_whole || extension_of(origin.path) == ".ved") return;
  try {
    const Loaded file = load_scene(origin.path, &progress);
    copy.dialect = file.dialect;
    copy.complete = file.complete;
  } catch (const Canceled&) {
    throw;
  } catch (const Error&) {
    // It is gone or has changed. Saving asks about a changed file.
  }
}

/// Dots mode marks every dot, and so many marks would cover the model.
void choose_select_mode(Editor& editor) {
  constexpr std::size_t most_marked_dots = 300;
  if (editor.scene().counts().dots > most_marked_dots) editor.run("select.mode to=polygons");
}

/// Reads in the background. `describe_it` completes the document before it replaces the open one.
void load_document(Workbench& bench, const Path& path,
                   const std::function<void(Document&)>& describe_it,
                   const std::optional<Origin>& origin = {}) {
  start_file_job(
      bench, "Opening " + path.filename().string(), "Could not open the file",
      [path, describe_it, origin, textures = texture_reading(bench)](const Snapshot&,
                                                                     Progress& progress) {
        const std::optional<FileStamp> stamp = FileStamp::of(path);
        Loaded loaded = load_scene(path, &progress, {}, textures);
        if (origin) take_form_of(*origin, loaded, progress);
        const auto document =
            std::make_shared<Document>(Document::of(std::move(loaded.scene), path));
        choose_select_mode(document->editor);
        document->stamp = stamp;
        document->holds_whole_file = loaded.complete;
        document->dialect = loaded.dialect;
        document->first_scene = path.filename().string() + ", as it was opened";
        const auto prepared = std::make_shared<PreparedScene>(document->editor.scene(), &progress);
        progress.report(1);
        return [describe_it, document, prepared, notes = loaded.notes](Workbench& window) {
          describe_it(*document);
          window.replace_document(std::move(*document), std::move(*prepared));
          window.prompts.tell(notes);
        };
      });
}

void load_file(Workbench& bench, const Path& path) {
  load_document(bench, path, [&bench, path](Document& document) {
    document.set_path(path);
    bench.settings.remember_file(*document.path);
  });
}

}  // namespace

TextureReading texture_reading(const Workbench& bench) {
  return bench.options().trace_textures ? TextureReading::trace : TextureReading::mean;
}

void when_safe_to_drop(Workbench& bench, const std::function<void()>& then) {
  if (!bench.document.modified()) return then();
  bench.prompts.questions.push_back(
      {"Save your changes?",
       fmt::format("{} has changes that are not saved.", bench.document.name),
       {},
       {{"Save", [&bench, then] { save(bench, then); }}, {"Discard", then}, {"Cancel"}}});
}

void new_document(Workbench& bench) {
  when_safe_to_drop(bench, [&bench] { bench.replace_document(Document::empty()); });
}

void open_file(Workbench& bench, const Path& path) {
  if (lua::is_lua_file(path)) return bench.scripts.open(path);
  when_safe_to_drop(bench, [&bench, path] { load_file(bench, path); });
}

void open_or_create(Workbench& bench, const Path& path) {
  std::error_code unknown;
  if (std::filesystem::exists(path, unknown) || unknown || !format_of(path))
    return open_file(bench, path);
  Document document = extension_of(path) == ".v10" ? Document{Editor()} : Document::empty();
  document.set_path(path);
  bench.replace_document(std::move(document));
  bench.prompts.tell({fmt::format("{} is new; Ctrl+S will create it", bench.document.name)});
}

void open_sample(Workbench& bench, const Asset& sample) {
  when_safe_to_drop(bench, [&bench, sample] {
    Document document{Editor(parse_scene(sample.bytes, sample.name).scene)};
    document.name = sample.stem();
    document.first_scene = fmt::format("the sample {}", sample.name);
    bench.replace_document(std::move(document));
  });
}

void choose_file_to_open(Workbench& bench) {
  std::vector<FileType> types = model_file_types(FileRequest::Purpose::read);
  types.push_back({".lua", "Lua"});
  choose_file(bench, {.title = "Open",
                      .types = std::move(types),
                      .then = [&bench](const Path& path) { open_file(bench, path); }});
}

void take_dropped_file(Workbench& bench, const Path& path) {
  if (extension_of(path) == ".svg") {
    bench.run(bench.opening(find_command("add.svg")).with("file", path.string()));
  } else if (is_one_of(path, palette_file_types()) && !is_one_of(path, picture_file_types())) {
    bench.run(Invocation("palette.load").with("file", path.string()));
  } else if (is_one_of(path, picture_file_types())) {
    const Side side = side_seen(bench.views.camera(bench.views.active)).value_or(Side::front);
    bench.run(Invocation("reference.add")
                  .with("file", path.string())
                  .with("view", std::string(name_of(side_names, side))));
  } else if (bench.work().scene.counts().dots == 0 || lua::is_lua_file(path)) {
    open_file(bench, path);
  } else {
    bench.prompts.questions.push_back(
        {"Open or add?",
         fmt::format("{} can replace the open document, or join it.", path.filename().string()),
         {},
         {{"Open", [&bench, path] { open_file(bench, path); }},
          {"Add", [&bench, path] { import_file(bench, path); }},
          {"Cancel"}}});
  }
}

void import_file(Workbench& bench, const Path& path) {
  Invocation adding = Invocation("import").with("file", path.string());
  if (const auto footing = bench.footings.chosen()) adding.args.values["at"] = footing->point;
  bench.run(std::move(adding));
}

void recover(Workbench& bench, std::unique_ptr<RecoverySlot> slot) {
  const auto held = std::make_shared<std::unique_ptr<RecoverySlot>>(std::move(slot));
  when_safe_to_drop(bench, [&bench, held] {
    const std::optional<Origin> origin = (*held)->origin();
    const auto describe_it = [&bench, held, origin](Document& document) {
      document.saved.reset();
      document.stamp.reset();
      if (origin) {
        document.set_path(origin->path);
        document.stamp = origin->stamp;
      }
      bench.recovery.adopt(std::move(*held));
    };
    load_document(bench, (*held)->copy(), describe_it, origin);
  });
}

}  // namespace ved
