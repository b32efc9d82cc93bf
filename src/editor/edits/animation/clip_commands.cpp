#include "editor/edits/animation/keys.hpp"
#include "editor/edits/groups.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/parameters.hpp"

namespace ved::edits {
namespace {

bool has_clip(const Scene& scene, std::string_view name) {
  return std::ranges::find(scene.clips, name, &Clip::name) != scene.clips.end();
}

/// What `name=` gives, or else `stem` with a number that makes it new.
std::string new_clip_name(const Edit& edit, const std::string& stem) {
  const Scene& scene = edit.work.scene;
  if (edit.args.has("name")) {
    std::string name = checked_name(edit.args.text("name"));
    if (has_clip(scene, name)) fail("there is a clip '{}' already", name);
    return name;
  }
  return unused_clip_name(scene.clips, stem);
}

void add_clip(Edit& edit) {
  std::vector<Clip>& clips = edit.work.scene.clips;
  clips.push_back(
      {new_clip_name(edit, "Clip"), edit.args.number("seconds"), edit.args.flag("loop")});
  edit.work.moment = {ClipId(clips.size() - 1)};
}

void use_clip(Edit& edit) {
  Workspace& work = edit.work;
  const bool is_named = edit.args.has("name") && !edit.args.text("name").empty();
  const ClipId clip = is_named ? find_clip(work.scene, edit.args.text("name")) : ClipId();
  if (clip != work.moment.clip) work.moment = {clip};
}

void go_to_time(Edit& edit) {
  Moment& moment = edit.work.moment;
  moment.time = time_within(edit.work.scene.clips[moment.clip], edit.args.number("at"));
}

/// The export goes on with a clip that is renamed, and without one that is gone.
void follow_in_export(Scene& scene, ClipId clip, const std::optional<std::string>& new_name) {
  const auto exported = scene.export_settings.find("clip");
  if (exported == scene.export_settings.end() ||
      lower_case(exported->second) != lower_case(scene.clips[clip].name))
    return;
  if (new_name) {
    exported->second = *new_name;
  } else {
    scene.export_settings.erase(exported);
    scene.export_settings.erase("frames");
  }
}

void set_clip(Edit& edit) {
  Workspace& work = edit.work;
  const Arguments& args = edit.args;
  Clip& clip = work.scene.clips[work.moment.clip];
  if (args.has("name") && trim(args.text("name")) != clip.name) {
    const std::string name = new_clip_name(edit, clip.name);
    follow_in_export(work.scene, work.moment.clip, name);
    clip.name = name;
  }
  if (args.has("loop")) clip.loops = args.flag("loop");
  if (!args.has("seconds") || args.number("seconds") == clip.seconds) return;
  const double old_seconds = std::exchange(clip.seconds, args.number("seconds"));
  work.moment.time = work.moment.time / old_seconds * clip.seconds;
  stretch_keys(clip.keys, old_seconds, clip.seconds);
  for (Object& object : work.scene.objects) {
    const auto motion = object.rig.motions.find(work.moment.clip);
    if (motion != object.rig.motions.end()) stretch_keys(motion->second, old_seconds, clip.seconds);
  }
}

void duplicate_clip(Edit& edit) {
  Workspace& work = edit.work;
  const ClipId original = std::exchange(work.moment.clip, ClipId(work.scene.clips.size()));
  Clip copy = work.scene.clips[original];
  copy.name = new_clip_name(edit, copy.name);
  work.scene.clips.push_back(std::move(copy));
  for (Object& object : work.scene.objects) {
    std::map<ClipId, Motion>& motions = object.rig.motions;
    if (motions.contains(original)) motions.emplace(work.moment.clip, motions.at(original));
  }
}

void erase_clip(Edit& edit) {
  Scene& scene = edit.work.scene;
  const ClipId erased = std::exchange(edit.work.moment, {}).clip;
  follow_in_export(scene, erased, std::nullopt);
  scene.clips.erase(scene.clips.begin() + erased);
  for (Object& object : scene.objects) {
    if (object.rig.motions.erase(erased) > 0) drop_unused_animation(object);
    for (auto& [clip, motion] : std::exchange(object.rig.motions, {}))
      object.rig.motions[clip > erased ? ClipId(clip - 1) : clip] = std::move(motion);
  }
}

}  // namespace

void add_clip_commands(CommandTable& table) {
  constexpr Range duration{0.01, max_clip_seconds};
  const Parameter name = optional(ParameterType::text, "name", "A name that no other clip has.");
  table.push_back(
      {.id = "clip.add",
       .label = "New clip",
       .help = "Adds a clip, and goes to its start. In a clip, moving things sets keys.",
       .menu = "Animate",
       .starts_group = true,
       .parameters = {name,
                      defaulted(ParameterType::number, "seconds", "1", "Its length.", duration),
                      flag("loop", "yes", "Whether its last keys lead on to its first.")},
       .edit = add_clip});
  table.push_back({.id = "clip.use",
                   .label = "Use clip or rest shape",
                   .help = "Goes to the start of another clip, or back to the rest shape.",
                   .menu = "Animate",
                   .parameters = {optional(ParameterType::text, "name",
                                           "The clip. Without it, the rest shape.")},
                   .traits = {.has_own_control = true},
                   .edit = use_clip});
  table.push_back({.id = "clip.time",
                   .label = "Go to time",
                   .help = "Goes to a time in the clip in use.",
                   .menu = "Animate",
                   .parameters = {required(ParameterType::number, "at", "Seconds from its start.",
                                           {-max_clip_seconds, max_clip_seconds})},
                   .traits = {.has_own_control = true},
                   .obstacle = needs_clip,
                   .edit = go_to_time});
  table.push_back(
      {.id = "clip.set",
       .label = "Change clip",
       .help = "Changes the clip in use. A new length stretches its keys.",
       .menu = "Animate",
       .parameters = {name, optional(ParameterType::number, "seconds", "Its length.", duration),
                      optional(ParameterType::flag, "loop",
                               "Whether its last keys lead on to its first.")},
       .obstacle = needs_clip,
       .edit = set_clip});
  table.push_back({.id = "clip.duplicate",
                   .label = "Duplicate clip",
                   .help = "Adds a copy of the clip in use, with its keys, and goes to it.",
                   .menu = "Animate",
                   .parameters = {name},
                   .obstacle = needs_clip,
                   .edit = duplicate_clip});
  table.push_back({.id = "clip.erase",
                   .label = "Erase clip",
                   .help = "Erases the clip in use with its keys, and goes to the rest shape.",
                   .menu = "Animate",
                   .obstacle = needs_clip,
                   .edit = erase_clip});
}

}  // namespace ved::edits
