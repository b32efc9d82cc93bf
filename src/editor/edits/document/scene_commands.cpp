#include <algorithm>
#include <set>

#include "editor/edits/animation/scene_keys.hpp"
#include "editor/edits/groups.hpp"
#include "editor/edits/objects/instancing.hpp"
#include "editor/edits/objects/scopes.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/base/unicode.hpp"
#include "ved/editor/editor.hpp"
#include "ved/io/formats.hpp"
#include "ved/io/image_file.hpp"
#include "ved/io/merge.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/staging.hpp"
#include "ved/target/draw_order.hpp"

namespace ved::edits {
namespace {

/// Only the names that the document has change, so that a file keeps its own otherwise.
void rename_namesakes(const Workspace& work, Objects& imported) {
  std::set<std::string_view> taken;
  for (const Object& object : work.scene.objects) taken.insert(object.name);
  Objects known = work.scene.objects;
  std::vector<std::size_t> places;
  std::vector<Object> namesakes;
  for (std::size_t i = 0; i < imported.size(); ++i) {
    const Object named{.name = std::as_const(imported)[i].name};
    if (named.name.empty() || !taken.contains(named.name)) {
      known.push_back(named);
      continue;
    }
    places.push_back(i);
    namesakes.push_back(named);
  }
  if (namesakes.empty()) return;
  Census().name_apart(known, namesakes);
  for (std::size_t i = 0; i < places.size(); ++i) imported[places[i]].name = namesakes[i].name;
}

/// Through `move`, which takes pivots, keys and mirror planes along.
void stand_at(Scene& scene, const Vec3& place, Progress* progress) {
  const Bounds box = bounds(scene);
  if (box.empty()) return;
  Workspace work = Editor(scene).work();
  for (const ObjectId id : scene.object_ids()) work.selection.add_object(id);
  const Vec3 base(box.center().x, box.min.y, box.center().z);
  scene = evaluate(work, Invocation("move").with("by", place - base), progress).work.scene;
  for (Object& object : scene.objects) object.key = {};
}

/// The first object stays the active one, which numbers of dots and polygons refer to.
void group_imported(Workspace& work, std::size_t first, const Path& file) {
  const Scene& scene = work.scene;
  if (scene.objects.size() < first + 2) return;
  const std::vector<ObjectId> roots = ids_where<ObjectId>(scene.objects.size(), [&](ObjectId id) {
    return id >= first && !scene.objects[id].rig.parent.valid();
  });
  if (roots.size() == 1 && is_group(scene.objects[roots[0]])) {
    select_only(work, roots);
    deselect_hidden(work);
  } else {
    group_objects(work, roots, as_utf8(file.stem().string()));
  }
  work.active = ObjectId(first);
}

void import_file(Edit& edit) {
  const auto up =
      edit.args.has("up") ? std::optional(edit.args.choice<Up>("up", up_names)) : std::nullopt;
  Loaded loaded = load_scene(edit.args.text("file"), edit.progress, up,
                             edit.args.choice<TextureReading>("textures", texture_reading_names));
  Workspace& work = edit.work;
  rename_namesakes(work, loaded.scene.objects);
  if (edit.args.has("at")) stand_at(loaded.scene, edit.args.vector("at"), edit.progress);
  const std::size_t first_new = work.scene.objects.size();
  edit.notes = loaded.notes;
  for (std::string& note : merge_into(work.scene, loaded.scene))
    edit.notes.push_back(std::move(note));
  for (std::size_t object = work.scene.objects.size(); object-- > first_new;) {
    if (object + 1 == work.scene.objects.size()) work.selection = {};
    work.active = ObjectId(object);
    if (!work.scene.objects[object].hidden) work.selection.add_object(work.active);
  }
  if (edit.args.flag("group")) group_imported(work, first_new, edit.args.text("file"));
}

void set_light(Edit& edit) {
  Light light = unfaded_staging_at(edit.work.scene, edit.work.moment).light;
  if (edit.args.has("direction")) light.direction = edit.args.vector("direction");
  if (edit.args.has("ambient")) light.ambient = edit.args.number("ambient");
  if (edit.args.has("maximum")) light.maximum = edit.args.number("maximum");
  if (edit.args.has("full-front")) light.full_front = edit.args.get<bool>("full-front");
  if (glm::length(light.direction) < 1e-9) fail("the light's direction must not be zero");
  change_light(edit.work, light);
}

Side side_argument(const Edit& edit) { return edit.args.choice<Side>("view", side_names); }

std::vector<ReferenceImage>::iterator find_reference(Edit& edit) {
  std::vector<ReferenceImage>& references = edit.work.scene.references;
  const auto found =
      std::find_if(references.begin(), references.end(),
                   [&](const ReferenceImage& image) { return image.side == side_argument(edit); });
  if (found == references.end()) fail("the {} view has no reference image", edit.args.text("view"));
  return found;
}

void add_reference(Edit& edit) {
  const Path path = edit.args.text("file");
  const std::string bytes = read_file(path, max_image_file_bytes);
  try {
    decode_image(bytes);
  } catch (const Error& error) {
    fail("{}: {}", path.string(), error.what());
  }
  Scene& scene = edit.work.scene;
  ReferenceImage image{side_argument(edit), path.filename().string(),
                       std::vector<char>(bytes.begin(), bytes.end())};
  if (const double extent = glm::length(bounds(scene).size()); extent > 0)
    image.height = std::min(extent, max_coordinate);
  std::erase_if(scene.references,
                [&](const ReferenceImage& old) { return old.side == image.side; });
  scene.references.push_back(std::move(image));
}

void place_reference(Edit& edit) {
  ReferenceImage& image = *find_reference(edit);
  const auto take = [&](std::string_view name, double& value) {
    if (edit.args.has(name)) value = edit.args.number(name);
  };
  take("x", image.center.x);
  take("y", image.center.y);
  take("height", image.height);
  take("opacity", image.opacity);
}

void apply_draw_order(Edit& edit) {
  Workspace& work = edit.work;
  const DrawOrder analysis = analyze_draw_order(work.scene, edit.progress);
  if (analysis.verdict == Verdict::convex) {
    edit.notes.emplace_back("the model is convex, so any order works");
    return;
  }
  const auto has_keys = [](const Object& object) { return !object.rig.motions.empty(); };
  if (analysis.joins_objects && std::ranges::any_of(work.scene.objects, has_keys))
    fail("that order would join the objects and lose their keys; use join first, which keeps them");
  work.scene = with_draw_order(work.scene, analysis);
  work.selection = {work.selection.mode};
  if (work.active >= work.scene.objects.size()) work.active = ObjectId(0);
  if (analysis.joins_objects)
    edit.notes.emplace_back(
        "the objects were joined into one, because the draw order mixes their polygons");
}

Parameter optional_number(std::string name, std::string help, double min, double max) {
  return {
      .name = std::move(name), .help = std::move(help), .optional = true, .min = min, .max = max};
}

}  // namespace

void add_scene_commands(CommandTable& table) {
  const Parameter view{.name = "view",
                       .type = ParameterType::choice,
                       .help = "The flat view.",
                       .fallback = "front",
                       .choices = {side_names.begin(), side_names.end()}};
  table.push_back(
      {.id = "import",
       .label = "Import",
       .help = "Adds the objects of a model file to the document, in their own colors, "
               "and selects them.",
       .parameters =
           {{"file", ParameterType::path, "The model to read."},
            {.name = "up",
             .type = ParameterType::choice,
             .help = "The upward axis of an OBJ, STL, PLY or OFF file, if not the usual one.",
             .optional = true,
             .choices = {up_names.begin(), up_names.end()}},
            optional(
                ParameterType::vector, "at",
                "Where the middle of its base goes, if it is not to stay where the file has it."),
            flag("group", "yes", "Whether several objects arrive as one group."),
            choice("textures", "trace",
                   "Whether faces are cut along a texture's colors, or get their mean color.",
                   texture_reading_names)},
       .traits = {.brings_model = true},
       .edit = import_file});
  table.push_back(
      {.id = "light",
       .label = "Light",
       .help = "Moves the light, and sets its strength. In a clip, it sets a key.",
       .parameters = {{.name = "direction",
                       .type = ParameterType::vector,
                       .help = "Toward the light, in the viewer's axes. 0,0,1 is at the viewer.",
                       .optional = true},
                      optional_number("ambient", "The darkest brightness.", 0, 1),
                      optional_number("maximum", "The brightest.", 0, 1),
                      {.name = "full-front",
                       .type = ParameterType::flag,
                       .help = "Whether a face toward the viewer shows its own color.",
                       .optional = true}},
       .edit = set_light});
  table.push_back(
      {.id = "reference.add",
       .label = "Add a reference image",
       .help = "Puts a picture behind a flat view. The document keeps a copy of it.",
       .parameters = {{"file", ParameterType::path, "A PNG, JPEG, BMP, TGA or GIF file."}, view},
       .edit = add_reference});
  table.push_back(
      {.id = "reference.place",
       .label = "Place a reference image",
       .help = "Moves, sizes or fades a view's reference image.",
       .parameters = {view,
                      optional_number("x", "Its center, along the view's right.", -max_coordinate,
                                      max_coordinate),
                      optional_number("y", "Its center, along the view's up.", -max_coordinate,
                                      max_coordinate),
                      optional_number("height", "In the model's units.", 1e-9, max_coordinate),
                      optional_number("opacity", "1 is solid.", 0, 1)},
       .edit = place_reference});
  table.push_back(
      {.id = "reference.remove",
       .label = "Remove a reference image",
       .help = "Takes away a view's reference image.",
       .parameters = {view},
       .edit = [](Edit& edit) { edit.work.scene.references.erase(find_reference(edit)); }});
  table.push_back(
      {.id = "draw-order.apply",
       .label = "Apply the fixed draw order",
       .help =
           "Puts the polygons in the one order that draws right from every side, if there is one.",
       .menu = "Target",
       .edit = apply_draw_order});
}

}  // namespace ved::edits
