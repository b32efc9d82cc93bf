#include "editor/edits/groups.hpp"
#include "ved/base/error_context.hpp"
#include "ved/io/formats.hpp"
#include "ved/model/posing.hpp"
#include "ved/ops/retarget.hpp"

namespace ved::edits {
namespace {

ops::FigureClip clip_of_file(Edit& edit) {
  const std::string& file = edit.args.text("file");
  const Loaded loaded = load_scene(file, Phase(edit.progress, 0, 0.5), {}, TextureReading::mean);
  const ClipId clip = naming_place([&] { return file; },
                                   [&] { return find_clip(loaded.scene, edit.args.text("name")); });
  return ops::borrowed_clip(edit.work.scene, edit.work.active, loaded.scene, clip,
                            Phase(edit.progress, 0.5, 1));
}

ops::FigureClip own_clip(Edit& edit) {
  const std::string& name = edit.args.text("name");
  const auto which = parse_name<ops::BuiltInClip>(ops::built_in_clip_names, name);
  if (!which) {
    fail("there is no built-in clip '{}': choose {}, or give a file", name.substr(0, 60),
         list_of(ops::built_in_clip_names));
  }
  return ops::built_in_clip(edit.work.scene, edit.work.active, *which, edit.progress);
}

void borrow_clip(Edit& edit) {
  const bool has_file = edit.args.has("file") && !edit.args.text("file").empty();
  ops::FigureClip made = has_file ? clip_of_file(edit) : own_clip(edit);
  Scene& scene = edit.work.scene;
  const ClipId id(scene.clips.size());
  made.clip.name = unused_clip_name(scene.clips, made.clip.name);
  made.clip.keys = {};
  scene.clips.push_back(std::move(made.clip));
  for (auto& [object, motion] : made.motions)
    scene.objects[object].rig.motions[id] = std::move(motion);
  edit.work.moment = {id};
}

}  // namespace

void add_borrow_command(CommandTable& table) {
  Parameter file{.name = "file",
                 .type = ParameterType::path,
                 .help = "The model that has the clip. Without it, the clip is a built-in one.",
                 .optional = true};
  for (const FormatInfo& format : model_formats()) file.choices.push_back(format.extension);
  table.push_back(
      {.id = "clip.borrow",
       .label = "Borrow clip",
       .help = "Adds a built-in clip, or one from another file, moved onto this figure's "
               "skeleton, and goes to its start.",
       .menu = "Animate",
       .parameters = {{.name = "name",
                       .type = ParameterType::text,
                       .help = "The clip: idle, walk, run or jump, or one that the file has.",
                       .fallback = "walk",
                       .choices = {ops::built_in_clip_names.begin(),
                                   ops::built_in_clip_names.end()}},
                      file},
       .edit = borrow_clip});
}

}  // namespace ved::edits
