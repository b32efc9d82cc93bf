#include <set>

#include "editor/edits/animation/keys.hpp"
#include "editor/edits/animation/twins.hpp"
#include "editor/edits/groups.hpp"
#include "editor/edits/objects/objects.hpp"
#include "editor/edits/parameters.hpp"

namespace ved::edits {
namespace {

/// The times of some keys in the clip in use, by object. A time stands for all tracks.
using KeyTimes = std::map<ObjectId, std::set<double>>;

std::optional<double> keyed_time(const Workspace& work, ObjectId id, double time, double slack) {
  return key_time_near(work.scene.objects[id].rig.motion_in(work.moment.clip), time, slack);
}

struct ChosenKeys {
  KeyTimes of_objects;
  std::set<double> of_scene;
};

SceneKeys& keys_of_scene(Workspace& work) { return work.scene.clips[work.moment.clip].keys; }

std::optional<double> scene_key_time(const Workspace& work, double time, double slack) {
  const std::vector<double> times = work.scene.clips[work.moment.clip].keys.times();
  const auto gap = [&](double other) { return std::abs(other - time); };
  const auto nearest = std::ranges::min_element(times, {}, gap);
  return nearest != times.end() && gap(*nearest) <= slack ? std::optional(*nearest) : std::nullopt;
}

ChosenKeys listed_keys(const Workspace& work, std::string_view list) {
  constexpr double typing_slack = 5e-4;  // So that 0.333 names a key at a third of a second.
  ChosenKeys keys;
  for (const std::string_view item : split(list, ',')) {
    const std::size_t sign = std::min(item.find('@'), item.size());
    const std::string_view owner = trim(item.substr(0, sign));
    const auto number = parse_integer(owner);
    const auto time = parse_number(trim(item.substr(std::min(sign + 1, item.size()))));
    if (time && owner == "scene") {
      const std::optional<double> found = scene_key_time(work, *time, typing_slack);
      if (!found) fail("the scene has no key at {} s", brief_text(*time));
      keys.of_scene.insert(*found);
      continue;
    }
    if (!number || *number < 0 || !time)
      fail("keys takes OBJECT@TIME, as in 0@0.5,2@1, not '{}'", item.substr(0, 60));
    const ObjectId id = object_numbered(work.scene, *number);
    const std::optional<double> found = keyed_time(work, id, *time, typing_slack);
    if (!found) fail("{} has no key at {} s", work.scene.objects[id].name, brief_text(*time));
    keys.of_objects[id].insert(*found);
  }
  return keys;
}

ChosenKeys chosen_keys(const Edit& edit) {
  const Workspace& work = edit.work;
  if (edit.args.has("keys")) return listed_keys(work, edit.args.text("keys"));
  ChosenKeys keys;
  for (const ObjectId id : objects_in_scope(work)) {
    if (const auto time = keyed_time(work, id, work.moment.time, key_time_slack))
      keys.of_objects[id].insert(*time);
  }
  if (const auto time = scene_key_time(work, work.moment.time, key_time_slack);
      time && work.selection.empty())
    keys.of_scene.insert(*time);
  if (keys.of_objects.empty() && keys.of_scene.empty())
    fail("there is no key at {} s", brief_text(work.moment.time));
  return keys;
}

Motion& present_motion(Workspace& work, ObjectId id) {
  return work.scene.objects[id].rig.motions[work.moment.clip];
}

/// Where a track has keys at those times.
template <class Value>
std::vector<std::size_t> places_of(const Track<Value>& track, const std::set<double>& times) {
  std::vector<std::size_t> places;
  for (const double time : times) {
    const auto found = std::ranges::lower_bound(track, time, {}, &Key<Value>::time);
    if (found != track.end() && found->time == time) places.push_back(found - track.begin());
  }
  return places;
}

Motion keys_at(const Motion& motion, const std::set<double>& times) {
  Motion keys;
  for_tracks(keys, motion, [&](auto& taken, const auto& track) {
    for (const std::size_t place : places_of(track, times)) taken.push_back(track[place]);
  });
  return keys;
}

template <class AnyKeys>
void erase_keys_at(AnyKeys& keys, const std::set<double>& times) {
  for_tracks(keys, [&](auto& track) {
    std::erase_if(track.edit(), [&](const auto& key) { return times.contains(key.time); });
  });
}

/// A copy's new track starts from the rest pose, as one that is keyed by hand does. A mirror image
/// is half of a cycle, so what reaches the end of a loop belongs at its start.
enum class Arrival { moved, copied, mirrored };

void land_keys(Workspace& work, ObjectId id, const Motion& keys, double delay, Arrival arrival) {
  const Clip& clip = work.scene.clips[work.moment.clip];
  const bool wraps_at_end = arrival == Arrival::mirrored && clip.loops && delay != 0;
  Motion& motion = motion_to_key(work.scene.objects[id], work.moment.clip);
  const auto land = [&](auto& track, const auto& arriving, const auto& at_rest) {
    if (arrival != Arrival::moved && track.empty() && !arriving.empty())
      track.push_back({0, at_rest});
    for (auto key : arriving) {
      key.time = time_within(clip, key.time + delay);
      if (wraps_at_end && key.time == clip.seconds) key.time = 0;
      key.time = key_time_near(motion, key.time).value_or(key.time);
      put_key(track, std::move(key));
    }
  };
  const Pose rest;
  visit_tracks(land, motion, keys, rest);
}

void land_scene_keys(Workspace& work, const std::set<double>& times, double delay,
                     Arrival arrival) {
  const Clip& clip = work.scene.clips[work.moment.clip];
  for_tracks(keys_of_scene(work), [&](auto& track) {
    const auto old = track;
    if (arrival == Arrival::moved)
      std::erase_if(track.edit(), [&](const auto& key) { return times.contains(key.time); });
    for (const std::size_t place : places_of(old, times))
      put_key(track,
              {time_within(clip, old[place].time + delay), old[place].value, old[place].easing});
  });
}

void set_keys(Edit& edit) {
  Workspace& work = edit.work;
  const Arguments& args = edit.args;
  const bool keys_all =
      args.flag("rest") || !(args.has("move") || args.has("turn") || args.has("scale"));
  const std::vector<ObjectId> ids = objects_to_key(edit);
  if (ids.empty()) fail("there is no object to key");
  for (const ObjectId id : ids) {
    const Pose pose = args.flag("rest") ? Pose() : pose_of(work.scene, id, work.moment);
    const auto key = [&](const char* name, Track<Vec3> Motion::*track, Vec3 Pose::*member) {
      if (keys_all || args.has(name))
        key_now(work, id, track, member, args.has(name) ? args.vector(name) : pose.*member);
    };
    key("move", &Motion::move, &Pose::move);
    key("turn", &Motion::turn, &Pose::turn);
    key("scale", &Motion::scale, &Pose::scale);
    // Also before the object has a shape key, or its first one would start at the clip's start.
    if (keys_all) key_blend(work, id, pose.shape);
  }
}

void erase_keys(Edit& edit) {
  const ChosenKeys chosen = chosen_keys(edit);
  erase_keys_at(keys_of_scene(edit.work), chosen.of_scene);
  std::erase_if(keys_of_scene(edit.work).colors,
                [](const auto& entry) { return entry.second.empty(); });
  for (const auto& [id, times] : chosen.of_objects) {
    erase_keys_at(present_motion(edit.work, id), times);
    drop_unused_animation(edit.work.scene.objects[id]);
  }
}

void move_keys(Edit& edit) {
  const ChosenKeys chosen = chosen_keys(edit);
  land_scene_keys(edit.work, chosen.of_scene, edit.args.number("by"), Arrival::moved);
  for (const auto& [id, times] : chosen.of_objects) {
    Motion& motion = present_motion(edit.work, id);
    const Motion taken = keys_at(motion, times);
    const std::optional<Vec3> pivot = edit.work.scene.objects[id].rig.pivot;
    erase_keys_at(motion, times);
    land_keys(edit.work, id, taken, edit.args.number("by"), Arrival::moved);
    edit.work.scene.objects[id].rig.pivot = pivot;
    drop_unused_animation(edit.work.scene.objects[id]);
  }
}

void copy_keys(Edit& edit) {
  Workspace& work = edit.work;
  const double delay = edit.args.number("by");
  const bool mirrors = edit.args.flag("mirror");
  // Twins may trade keys, so all are read from the scene as it was.
  const Scene before = work.scene;
  std::set<ObjectId> takers;
  const ChosenKeys chosen = chosen_keys(edit);
  land_scene_keys(work, chosen.of_scene, delay, Arrival::copied);
  for (const auto& [id, times] : chosen.of_objects) {
    const Object& giver = before.objects[id];
    const ObjectId taker = mirrors ? twin_of(before, id) : id;
    Motion keys = keys_at(giver.rig.motions.at(work.moment.clip), times);
    if (mirrors) {
      Object& twin = work.scene.objects[taker];
      if (!twin.rig.pivot && twin.rig.motions.empty() && giver.rig.pivot)
        twin.rig.pivot = Mirror{Axis::x}.reflect(*giver.rig.pivot);
      keys = mirrored_keys(std::move(keys), giver, twin, taker == id && delay == 0,
                           Phase(edit.progress));
    }
    land_keys(work, taker, keys, delay, mirrors ? Arrival::mirrored : Arrival::copied);
    takers.insert(taker);
  }
  for (const ObjectId id : takers) drop_unused_animation(work.scene.objects[id]);
}

void ease_keys(Edit& edit) {
  const auto easing = edit.args.choice<Easing>("to", easing_names);
  const auto ease = [&](auto& tracks, const std::set<double>& times) {
    for_tracks(tracks, [&](auto& track) {
      const std::vector<std::size_t> places = places_of(track, times);
      if (places.empty()) return;
      const auto keys = track.edit_only(places);
      for (const std::size_t place : places) keys[place].easing = easing;
    });
  };
  const ChosenKeys chosen = chosen_keys(edit);
  ease(keys_of_scene(edit.work), chosen.of_scene);
  for (const auto& [id, times] : chosen.of_objects) ease(present_motion(edit.work, id), times);
}

}  // namespace

void add_key_commands(CommandTable& table) {
  const Parameter keys = optional(ParameterType::text, "keys",
                                  "Which, as OBJECT@TIME,OBJECT@TIME, with scene@TIME for colors, "
                                  "light and fades. Without it, those at the present time of the "
                                  "selected objects, or else of all.");
  const Parameter by = required(ParameterType::number, "by",
                                "Seconds later. Past an end, keys wrap around in a looping clip.",
                                {-max_clip_seconds, max_clip_seconds});
  table.push_back(
      {.id = "key.set",
       .label = "Set key",
       .help = "Keys the present pose of the selected objects, or else of all. Given a move, turn "
               "or scale, it keys only that.",
       .menu = "Animate",
       .starts_group = true,
       .parameters = {optional(ParameterType::vector, "move", "How far from its place at rest."),
                      optional(ParameterType::vector, "turn",
                               "Degrees about its own x, then y, then z. 360 is a full turn."),
                      optional(ParameterType::factors, "scale", "One factor, or one per axis."),
                      flag("rest", "no", "Whether to key the rest pose instead."),
                      object_parameter()},
       .obstacle = needs_clip,
       .edit = set_keys});
  table.push_back({.id = "key.erase",
                   .label = "Erase keys",
                   .help = "Erases keys.",
                   .menu = "Animate",
                   .parameters = {keys},
                   .obstacle = needs_clip,
                   .edit = erase_keys});
  table.push_back({.id = "key.move",
                   .label = "Move keys",
                   .help = "Moves keys in time. One that lands on another replaces it.",
                   .menu = "Animate",
                   .parameters = {by, keys},
                   .obstacle = needs_clip,
                   .edit = move_keys});
  table.push_back(
      {.id = "key.copy",
       .label = "Copy keys",
       .help = "Copies keys to another time, or to the other side. One that lands on another "
               "replaces it.",
       .menu = "Animate",
       .parameters = {by,
                      flag("mirror", "no",
                           "Whether to mirror them across x = 0, onto each object's twin."),
                      keys},
       .obstacle = needs_clip,
       .edit = copy_keys});
  table.push_back({.id = "key.ease",
                   .label = "Ease keys",
                   .help = "Sets how keys lead to the next: by a jump, evenly, starting and "
                           "stopping gently, or on a smooth curve through their neighbors.",
                   .menu = "Animate",
                   .parameters = {choice("to", "The way.", easing_names), keys},
                   .obstacle = needs_clip,
                   .edit = ease_keys});
}

}  // namespace ved::edits
