#include "editor/edits/animation/scene_keys.hpp"

#include "editor/edits/animation/keys.hpp"
#include "editor/edits/groups.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/parameters.hpp"

namespace ved::edits {
namespace {

SceneKeys& present_scene_keys(Workspace& work) { return work.scene.clips[work.moment.clip].keys; }

void set_background(Edit& edit) {
  Workspace& work = edit.work;
  const std::optional<Rgb> color =
      edit.args.has("rgb") ? std::optional(edit.args.get<Rgb>("rgb")) : std::nullopt;
  if (work.moment.at_rest()) {
    work.scene.background = color;
    return;
  }
  if (!color) fail("a key for the background needs a color; give rgb=");
  // Without a color of its own to start from, the whole clip gets this one.
  key_value(present_scene_keys(work).background, work.moment.time,
            work.scene.background.value_or(*color), *color);
}

void key_fade(Edit& edit, double from, double to) {
  const Clip& clip = edit.work.scene.clips[edit.work.moment.clip];
  const double seconds = std::min(edit.args.number("seconds"), clip.seconds);
  const double start = time_within(clip, std::min(edit.work.moment.time, clip.seconds - seconds));
  const double end = time_within(clip, start + seconds);
  const Rgb color = edit.args.get<Rgb>("rgb");
  Track<Fade>& track = present_scene_keys(edit.work).fade;
  std::erase_if(track.edit(),
                [&](const Key<Fade>& key) { return key.time > start && key.time < end; });
  // Steps hold both levels, which a loop would otherwise blend into one another.
  if (track.empty() || track.front().time > start) put_key(track, {0, {from, color}, Easing::step});
  put_key(track, {start, {from, color}});
  put_key(track, {end, {to, color}, Easing::step});
}

void key_visibility(Edit& edit, bool is_visible) {
  Workspace& work = edit.work;
  if (work.selection.empty() && !edit.args.has("object")) fail("select the objects first");
  for (const ObjectId id : objects_to_key(edit)) {
    Motion& motion = work.scene.objects[id].rig.motions[work.moment.clip];
    if (motion.visible.empty()) motion.visible.push_back({0, !is_visible, Easing::step});
    const double time = key_time_near(motion, work.moment.time).value_or(work.moment.time);
    put_key(motion.visible, {time, is_visible, Easing::step});
  }
}

bool has_other_colors(const Scene& before, const Scene& after) {
  return std::ranges::any_of(changed_objects(before.objects, after.objects), [&](ObjectChange one) {
    return one.source.valid() &&
           after.objects[one.id].mesh.styles != before.objects[one.source].mesh.styles;
  });
}

}  // namespace

void change_color(Workspace& work, std::uint32_t index, const Ramp& ramp) {
  if (work.moment.at_rest()) {
    work.scene.palette.ramps.edit()[index] = ramp;
  } else {
    key_value(present_scene_keys(work).colors[index], work.moment.time,
              work.scene.palette.ramps[index], ramp);
  }
}

void change_light(Workspace& work, const Light& light) {
  if (work.moment.at_rest()) {
    work.scene.light = light;
  } else {
    key_value(present_scene_keys(work).light, work.moment.time, work.scene.light, light);
  }
}

void mend_color_keys(const Scene& before, Scene& after, Notes& notes) {
  const auto has_keys = [](const Clip& clip) { return !clip.keys.colors.empty(); };
  if (after.palette == before.palette || std::ranges::none_of(after.clips, has_keys)) return;
  const bool polygons_moved = has_other_colors(before, after);
  const auto new_place = [&](std::uint32_t index) -> std::optional<std::uint32_t> {
    if (index >= before.palette.size()) return std::nullopt;
    const Ramp& old = before.palette.ramps[index];
    if (index < after.palette.size() && (!polygons_moved || after.palette.ramps[index] == old))
      return index;
    if (!polygons_moved) return std::nullopt;
    return after.palette.nearest(old.color);
  };
  std::size_t lost = 0;
  for (Clip& clip : after.clips) {
    for (auto& [index, track] : std::exchange(clip.keys.colors, {})) {
      const std::optional<std::uint32_t> place = new_place(index);
      if (!place || !clip.keys.colors.emplace(*place, std::move(track)).second) ++lost;
    }
  }
  if (lost == 0) return;
  notes.push_back(fmt::format("the keys of {} were erased, as the palette no longer has {}",
                              counted(lost, "color"), lost == 1 ? "it" : "them"));
}

void add_scene_key_commands(CommandTable& table) {
  const std::vector<Parameter> fading{
      defaulted(ParameterType::number, "seconds", "2", "How long it takes.",
                {0.01, max_clip_seconds}),
      defaulted(ParameterType::rgb, "rgb", "000000", "The color that hides everything.")};
  table.push_back({.id = "key.show",
                   .label = "Appear now",
                   .help = "Sets a key from which the selected objects and their children are "
                           "seen. Before their first such key, they are not.",
                   .menu = "Animate/Appear and fade",
                   .parameters = {object_parameter()},
                   .obstacle = needs_clip,
                   .edit = [](Edit& edit) { key_visibility(edit, true); }});
  table.push_back({.id = "key.hide",
                   .label = "Vanish now",
                   .help = "Sets a key from which the selected objects and their children are not "
                           "seen.",
                   .menu = "Animate/Appear and fade",
                   .parameters = {object_parameter()},
                   .obstacle = needs_clip,
                   .edit = [](Edit& edit) { key_visibility(edit, false); }});
  table.push_back({.id = "fade.in",
                   .label = "Fade in",
                   .help = "Brings the whole picture out of one color, from the present time on.",
                   .menu = "Animate/Appear and fade",
                   .starts_group = true,
                   .parameters = fading,
                   .obstacle = needs_clip,
                   .edit = [](Edit& edit) { key_fade(edit, 1, 0); }});
  table.push_back({.id = "fade.out",
                   .label = "Fade out",
                   .help = "Takes the whole picture into one color, from the present time on. Near "
                           "the clip's end, it starts early enough to finish.",
                   .menu = "Animate/Appear and fade",
                   .parameters = fading,
                   .obstacle = needs_clip,
                   .edit = [](Edit& edit) { key_fade(edit, 0, 1); }});
  table.push_back({.id = "background",
                   .label = "Background",
                   .help = "Sets the color behind the model, in the free view and in pictures. In "
                           "a clip, it sets a key.",
                   .parameters = {optional(ParameterType::rgb, "rgb",
                                           "The color. Without it, the document has none.")},
                   .traits = {.has_own_control = true},
                   .edit = set_background});
}

}  // namespace ved::edits
