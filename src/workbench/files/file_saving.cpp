#include "ved/io/formats.hpp"
#include "ved/target/face_order.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved {
namespace {

struct SaveOrder {
  Path path;
  bool is_copy = false;
  Notes accepted_losses;
  std::function<void()> then;
  std::optional<bool> own_size;  ///< Set once the user has chosen, for a .V10 file.
  double scale = 1;
};

void write_order(Workbench& bench, const SaveOrder& order);

void choose_and_save(Workbench& bench, const Path& suggestion, const std::function<void()>& then) {
  choose_file(
      bench, {"Save as", FileRequest::Purpose::write, model_file_types(FileRequest::Purpose::write),
              suggestion, [&bench, then](const Path& path) {
                write_order(bench, {.path = path, .then = then});
              }});
}

/// A model of VED's size would be hundreds of meters long, so its units pass for centimeters.
double suggested_scale(Workbench& bench, const FormatInfo& format) {
  const std::optional<FormatInfo> own = format_of(bench.document.name);
  const bool is_large = glm::length(bench.stage.scene_bounds().size()) >= 50;
  return format.unit == Unit::meter && is_large && !(own && own->unit == Unit::meter) ? 0.01 : 1;
}

/// Whether the model can be saved at the other size, and that would give another file.
bool size_is_a_choice(const Scene& scene, const Path& path, SaveOptions options,
                      const Notes& losses) {
  if (extension_of(path) != ".v10") return false;
  options.dialect.own_size = !options.dialect.own_size;
  try {
    return losses_on_save(scene, path, options) != losses;
  } catch (const Error&) {
    return false;
  }
}

/// `other_size` offers the .V10 size that the order does not have.
void ask_about_losses(Workbench& bench, SaveOrder order, const Notes& losses,
                      std::optional<bool> other_size) {
  order.accepted_losses = losses;
  const Answer anyway{order.is_copy ? "Export" : "Save anyway",
                      [&bench, order] { write_order(bench, order); }};
  const Answer whole{"Save as .ved", [&bench, order] {
                       choose_and_save(bench, Path(order.path).replace_extension(".ved"),
                                       order.then);
                     }};
  std::vector<Answer> answers =
      order.is_copy ? std::vector{anyway, whole} : std::vector{whole, anyway};
  if (other_size) {
    order.own_size = other_size;
    answers.push_back({*other_size ? "Keep its size" : "Scale it to fit",
                       [&bench, order] { write_order(bench, order); }});
  }
  answers.push_back({"Cancel"});
  bench.prompts.questions.push_back({"This format cannot hold everything",
                                     fmt::format("In {}:", order.path.filename().string()), losses,
                                     answers});
}

void note_written(Workbench& bench, const SaveOrder& order, Revision revision,
                  const Dialect& dialect) {
  Document& document = bench.document;
  if (!order.is_copy) {
    document.set_path(order.path);
    document.saved = revision;
    document.stamp = FileStamp::of(order.path);
    document.holds_whole_file = true;
    document.dialect = dialect;
    document.accepted_losses = order.accepted_losses;
    bench.settings.remember_file(*document.path);
  }
  bench.prompts.tell(
      {fmt::format("{} {}", order.is_copy ? "exported" : "saved", order.path.string())});
  if (order.then) order.then();
}

Dialect dialect_for(const Workbench& bench, const SaveOrder& order) {
  Dialect dialect =
      dialect_to_save({.text = bench.options().text_files,
                       .linear_colors = bench.options().linear_colors,
                       .triangles = bench.options().triangle_files,
                       .skin = bench.options().skin_files,
                       .colors = bench.options().vertex_color_files ? ColorStorage::vertex
                                 : bench.options().atlas_files      ? ColorStorage::atlas
                                                                    : ColorStorage::materials},
                      bench.document.dialect, order.path == bench.document.path);
  dialect.own_size = order.own_size.value_or(dialect.own_size);
  return dialect;
}

void write_order(Workbench& bench, const SaveOrder& order) {
  const SaveOptions options{order.scale == 1 ? std::nullopt : std::optional(order.scale),
                            dialect_for(bench, order), order.is_copy, keeping_draw_order};
  start_file_job(bench, "Saving " + order.path.filename().string(), "Could not save the file",
                 [order, options](const Snapshot& snapshot, Progress& progress) -> Job::OnSuccess {
                   const Scene& scene = snapshot.work.scene;
                   const Notes losses = losses_on_save(scene, order.path, options);
                   if (!losses.empty() && losses != order.accepted_losses) {
                     std::optional<bool> other_size;
                     if (size_is_a_choice(scene, order.path, options, losses))
                       other_size = !options.dialect.own_size;
                     return [=](Workbench& window) {
                       ask_about_losses(window, order, losses, other_size);
                     };
                   }
                   save_scene(scene, order.path, options, &progress);
                   return [=, revision = snapshot.revision](Workbench& window) {
                     note_written(window, order, revision, options.dialect);
                   };
                 });
}

bool can_save_in_place(const Document& document) {
  const auto format = document.path ? format_of(*document.path) : std::nullopt;
  return format && format->writable && document.holds_whole_file;
}

}  // namespace

void save(Workbench& bench, const std::function<void()>& then) {
  const Document& document = bench.document;
  if (!can_save_in_place(document)) {
    save_as(bench, then);
    if (document.path)
      bench.prompts.file_request->title =
          fmt::format("Save as ({} holds more than ved would write back)", document.name);
    return;
  }
  const SaveOrder order{*document.path, false, document.accepted_losses, then};
  if (!document.changed_on_disk()) return write_order(bench, order);
  bench.prompts.questions.push_back(
      {"The file has changed",
       fmt::format("Another program has changed {} since ved read it.", document.name),
       {},
       {{"Save as", [&bench, then] { save_as(bench, then); }},
        {"Overwrite", [&bench, order] { write_order(bench, order); }},
        {"Reload", [&bench, order] { open_file(bench, order.path); }},
        {"Cancel"}}});
}

void save_as(Workbench& bench, const std::function<void()>& then) {
  choose_and_save(
      bench,
      can_save_in_place(bench.document) ? *bench.document.path : beside_document(bench, ".ved"),
      then);
}

void export_model(Workbench& bench) {
  const std::optional<ExportChoice>& last = bench.document.last_export;
  const auto scales = std::make_shared<std::map<std::string, double>>();
  for (const FormatInfo& format : model_formats())
    (*scales)[std::string(format.extension)] = suggested_scale(bench, format);
  if (last) (*scales)[extension_of(last->path)] = last->scale;
  const bool suits_glb =
      extension_of(bench.document.name) == ".obj" ||
      (!bench.work().scene.clips.empty() && extension_of(bench.document.name) != ".glb");
  choose_file(
      bench, {.title = "Export a model",
              .purpose = FileRequest::Purpose::write,
              .types = model_file_types(FileRequest::Purpose::write),
              .suggestion = last ? last->path : beside_document(bench, suits_glb ? ".glb" : ".obj"),
              .then =
                  [&bench, scales](const Path& path) {
                    const double scale = (*scales)[extension_of(path)];
                    bench.document.last_export = {path, scale};
                    write_order(bench, {.path = path, .is_copy = true, .scale = scale});
                  },
              .scales = scales});
}

}  // namespace ved
